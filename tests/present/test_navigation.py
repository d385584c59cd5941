"""Links, focus and Back, and pages that fit the screen and the paper."""

import re
import shutil
import subprocess

import pytest

from orogen.present.dataset import Dataset
from orogen.present.page import chapters_page, findings_chapter
from reader import saved_table, search, settled, shown, title

IN_VIEW = """() => {
    const box = document.activeElement.getBoundingClientRect();
    const bar = document.querySelector('.view:not([hidden]) nav').getBoundingClientRect();
    return box.top >= bar.bottom - 1 && box.bottom <= innerHeight + 1;
}"""


def focused(page):
    return settled(page).evaluate("document.activeElement.textContent")


@pytest.fixture(scope="module")
def together(clinic, course):
    path = clinic.folder / "together.html"
    datasets = [Dataset(study.findings, study.pictures) for study in (clinic, course)]
    path.write_text(chapters_page(*map(findings_chapter, datasets)), encoding="utf-8")
    return path


@pytest.mark.parametrize("width", [400, 1280])
def test_every_view_fits_the_screen(visit, clinic, width):
    page = visit(clinic.page, width=width)
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    widths = page.locator("img").evaluate_all("images => images.map(image => image.naturalWidth)")
    assert len(widths) == 5
    assert min(widths) > 0
    for anchor in ("summary", "module/m1", "search/s"):
        page.evaluate("anchor => go(`#clinic/${anchor}`)", anchor)
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_every_link_leads_somewhere(visit, together):
    page = visit(together)
    ids = page.locator("[id]").evaluate_all("parts => parts.map(part => '#' + part.id)")
    links = page.locator("a").evaluate_all("links => links.map(a => a.getAttribute('href'))")
    assert len(ids) == len(set(ids))
    assert {link for link in links if not re.search("/(module|search)/", link)} <= set(ids)
    assert "#course/module/m3" in links


def test_each_dataset_of_a_report_has_its_own_modules(visit, together):
    page = visit(together)
    assert title(page) == "Findings"
    page.locator('.brief a[href="#course/module/m1"]').click()
    assert "30 genes" in settled(page).locator(".lead:visible").inner_text()
    page.locator("nav:visible").get_by_text("clinic").click()
    assert title(page) == "clinic"
    assert search(page, "G17").startswith("Nothing here")
    for _ in range(3):
        page.go_back()
    assert title(page) == "Findings"


def test_enter_on_a_term_moves_the_focus_and_back_returns_it(visit, clinic):
    page = visit(clinic.page)
    page.locator(".findings p a", has_text="+second, module").press("Enter")
    assert focused(page) == "Search"
    assert page.evaluate(IN_VIEW)
    assert [row["Module"][:2] for row in shown(page, "clinic-search-terms")] == ["m2"]
    page.go_back()
    assert title(page) == "clinic"
    assert focused(page) == "+second, module"


def test_back_from_a_sample_returns_to_the_same_place(visit, clinic):
    page = visit(clinic.page)
    chip = page.locator(".cards .chip", has_text="@S1")
    chip.scroll_into_view_if_needed()
    top = page.evaluate("scrollY")
    chip.click()
    assert title(page) == "Search"
    assert shown(page, "clinic-search-samples")[0]["In the sheet"].startswith("state: <b>ill</b>")
    page.go_back()
    assert settled(page).evaluate("scrollY") == top > 800
    page.go_forward()
    assert title(page) == "Search"


def test_the_focus_never_hides_under_the_bar(visit, clinic):
    page = visit(clinic.page)
    page.locator("nav").get_by_text("Quality").press("Enter")
    assert focused(page) == "Quality"
    for _ in range(14):
        assert page.evaluate(IN_VIEW)
        page.keyboard.press("Shift+Tab")


def test_typing_a_search_takes_one_step_back(visit, clinic):
    page = visit(clinic.page)
    page.get_by_role("searchbox").press_sequentially("GFAP")
    assert title(page) == "Search"
    assert page.get_by_role("searchbox").input_value() == "GFAP"
    page.go_back()
    assert title(page) == "clinic"


def test_controls_agree_with_their_tables_after_leaving_and_coming_back(visit, clinic):
    page = visit(clinic.page)
    select = page.locator("[data-grouping] select")
    select.select_option("4")
    assert page.locator(".cards .card").count() == 4
    page.goto("about:blank")
    page.go_back()
    page.wait_for_selector(".cards .card")
    page.locator("[data-grouping] > details > summary").click()
    count = select.input_value()
    assert {row["M"] for row in saved_table(page, "clinic-sample-groups")} == {count}
    assert page.locator(".cards .card").count() == int(count)


def test_the_terms_agree_with_their_control_after_back(visit, clinic):
    page = visit(clinic.page, "#clinic/module/m1")
    repeats = page.get_by_label("Show terms that repeat")
    repeats.check()
    page.locator(".inside a").click()
    assert title(page).startswith("m1.1 ")
    page.go_back()
    assert title(page).startswith("m1 ")
    assert len(shown(page, "clinic-m1-terms")) == 1 + repeats.is_checked()


def test_an_address_opens_its_module_and_a_wrong_one_says_so(visit, clinic):
    page = visit(clinic.page, "#clinic/module/m1.1")
    assert title(page).startswith("m1.1 ")
    page.locator(".trail a", has_text="m1").click()
    assert title(page).startswith("m1 ")
    page.evaluate("go('#clinic/module/m9%')")
    assert title(page) == "There is no module m9%"


def test_the_tree_unfolds_and_sorts(visit, bare):
    page = visit(bare.page)
    assert len(shown(page, "bare-modules")) == 50
    page.get_by_label("The modules inside m2", exact=True).click()
    listed = [row["Module"] for row in shown(page, "bare-modules")]
    assert listed[:8] == ["m1", "m2", "m2.1", "m2.2", "m2.3", "m2.4", "m2.5", "m3"]
    expected = sorted(bare.findings.modules.modules["coherence"])
    for order in (expected, expected[::-1]):
        page.locator("[data-tree] th", has_text="Coherence").click()
        values = [float(row["Coherence"]) for row in shown(page, "bare-modules")]
        assert values == pytest.approx(order, abs=0.0051)
    page.get_by_text("Fold all", exact=True).click()
    assert [row["Module"] for row in shown(page, "bare-modules")][:3] == ["m1", "m2", "m3"]


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler-utils is not installed")
def test_print_has_whole_figures_and_the_folded_parts(visit, clinic, tmp_path):
    page = visit(clinic.page)
    page.get_by_text("Fold all", exact=True).click()
    page.pdf(path=tmp_path / "page.pdf", format="A4")
    command = ["pdftotext", tmp_path / "page.pdf", "-"]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    sheets = [" ".join(sheet.split()) for sheet in text.split("\f")[:-1]]
    for picture in clinic.pictures.values():
        ending = " ".join(picture.caption.split()[-5:])
        assert any(picture.title in sheet and ending in sheet for sheet in sheets), picture.title
    assert min(len(sheet.split()) for sheet in sheets) > 15  # more than a title
    for folded in ("m1.1.1", "Nearest sample", "Confidence"):
        assert folded in " ".join(sheets)
    assert page.locator("details[open]").count() == 0
