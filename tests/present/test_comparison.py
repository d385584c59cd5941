"""The comparison's sections of the report, used as a reader would use them."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import yaml
from scipy import stats

from orogen.methods.registry import METHODS
from orogen.model.comparison import Comparison
from orogen.model.findings import Findings
from orogen.present.comparison.figures import draw_comparison
from orogen.present.comparison.view import Compared
from planted import rng
from reader import saved_rows, saved_table, settled, shown

ROOT = Path(__file__).parents[2]
ODD_IDS = ["</script><img src=x onerror=alert(1)>", "=SUM(A1)", "$x^$", "007"]


def write_planted(folder):
    """Three gene modules, two of them annotated, in two classes. Two samples have no class."""
    genes = ODD_IDS + [f"G{number}" for number in range(4, 150)]
    samples = ["<i>S0</i>", "@S1"] + [f"S{number}" for number in range(2, 14)]
    classes = np.array(["<b>ill</b>", "_well"] * 7)
    profiles = rng().normal(size=(3, 14)) * 0.5
    profiles[0] += 3 * (classes == "_well")
    values = rng(3).uniform(5, 12, (150, 1)) + profiles[np.arange(150) % 3]
    values += 0.15 * rng(1).normal(size=(150, 14))
    pd.DataFrame(values, genes, samples).round(3).to_csv(folder / "planted.csv", index_label="gene")
    sheet = pd.DataFrame({"sample": samples, "state": [*classes[:12], "", ""]})
    sheet[::-1].to_csv(folder / "sheet.csv", index=False)
    sets = {"first <u>module</u>": genes[0::3], "nearly the first": genes[0:130:3]}
    sets |= {"+second module": genes[1::3], "everything": genes}
    lines = ("\t".join([name, "", *members]) + "\n" for name, members in sets.items())
    (folder / "sets.gmt").write_text("".join(lines))


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """`planted` has every section. `noise` has no sheet or annotation, and chooses ISA."""
    folder = tmp_path_factory.mktemp("comparison")
    write_planted(folder)
    noise = pd.DataFrame(rng(2).normal(8, 1, (300, 20))).add_prefix("N").rename("row{}".format)
    noise.iloc[:60, :5] += 4
    noise.round(3).to_csv(folder / "noise.csv", index_label="gene")
    planted = {"matrix": str(folder / "planted.csv"), "samples": "sheet.csv", "normalise": "none"}
    chosen = {"cluster": ["genes"], "choose": {"genes": {"method": "isa"}}}
    config = {
        "datasets": {"planted": planted, "noise": {"matrix": "noise.csv"} | chosen},
        "annotation": {"associations": str(folder / "sets.gmt")},
        "genes": {"methods": ["fcm", "imc2", "isa"], "reductions": ["none"], "clusters": [2, 3]},
        "samples": {"methods": ["fcm", "moabc"], "reductions": ["lsda"], "repeats": 2},
        "parameters": {"moabc": {"cycles": 30}},
    }
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    command = [sys.executable, "-m", "snakemake", "-s", ROOT / "Snakefile", "--cores", "2"]
    done = subprocess.run(
        [*command, "--configfile", "config.yaml"], capture_output=True, text=True, cwd=folder
    )
    assert done.returncode == 0, done.stderr[-5000:]
    results = folder / "results"

    def table(name):
        path = results / f"{name}.tsv"
        return pd.read_csv(path, sep="\t", dtype={"id": str}, keep_default_na=False, na_values="")

    pick = json.loads((results / "planted/genes/recommendation.json").read_text())
    clusters = table(f"planted/genes/none/{pick['method']}/M{pick['M']}").set_index("id").cluster
    return SimpleNamespace(
        folder=folder, results=results, table=table, pick=pick, clusters=clusters
    )


@pytest.fixture
def page(run, visit):
    page = visit(run.results / "planted/report.html", "#planted/comparison")
    page.evaluate("document.querySelectorAll('details:not(.inline)').forEach(d => d.open = true)")
    page.wait_for_selector('[data-table="planted-cluster-terms"] tbody tr')
    return page


def texts(run, figure):
    return list(
        ElementTree.parse(run.results / f"planted/figures/{figure}.svg").getroot().itertext()
    )


@pytest.mark.parametrize("width", [400, 1280])
@pytest.mark.parametrize("anchor", ["#overview", "#planted/comparison", "#noise/comparison"])
def test_the_overall_page_loads_its_figures_and_fits_the_screen(run, visit, anchor, width):
    page = visit(run.results / "report.html", anchor, width)
    page.evaluate("document.querySelectorAll('details:not(.inline)').forEach(d => d.open = true)")
    widths = page.locator("img:visible").evaluate_all("images => images.map(i => i.naturalWidth)")
    assert len(widths) >= 2 and min(widths) > 0
    assert page.evaluate("document.documentElement.scrollWidth") == width
    links = page.locator("a").evaluate_all("links => links.map(a => a.getAttribute('href'))")
    ids = page.locator("[id]").evaluate_all("parts => parts.map(part => '#' + part.id)")
    assert {link for link in links if link.count("/") < 2} <= set(ids)
    assert len(ids) == len(set(ids))
    assert page.locator("img[src=x], u, i:text-is('S0'), b:text-is('ill')").count() == 0


def test_the_report_is_the_findings_and_then_the_comparison_and_names_no_path(run):
    findings, report = (
        (run.results / f"planted/{n}.html").read_text() for n in ("findings", "report")
    )
    start = findings.index('<section id="planted/summary"')
    sections = findings[
        start : findings.index("</section>", findings.index('id="planted/methods"'))
    ]
    assert report.index(sections) < report.index('id="planted/comparison"')
    assert "Verma" in report and "Verma" not in findings
    assert "Kohonen" not in report  # SOM did not run
    assert str(run.folder) not in report and str(ROOT) not in report


def test_the_summary_counts_terms_at_the_one_cut_off_that_it_states(run, page):
    terms = run.table("planted/genes/chosen/terms").query("q < 0.01")["term"].nunique()
    summary = page.locator(".answer").first.inner_text()
    assert f"enriched for {terms} gene sets at q < 0.01" in summary
    assert summary.count("q <") == summary.count("q < 0.01")


def test_the_control_and_its_table_agree_after_back(run, page):
    second = str(run.clusters["G4"])
    page.locator('[data-compared="terms"] select').select_option(second)
    page.locator('[id="planted/genes"] a.chip').first.click()
    settled(page).go_back()
    assert settled(page).locator('[data-compared="terms"] select').input_value() == second
    assert [row["Id"] for row in saved_table(page, "planted-cluster-terms")] == ["'+second module"]
    page.goto("about:blank")
    page.go_back()
    page.wait_for_selector('[data-table="planted-cluster-terms"] tbody tr')
    control = page.locator('[data-compared="terms"] select').input_value()
    assert {row["Cluster"] for row in shown(page, "planted-cluster-terms")} == {control}


def test_redundant_terms_are_folded_until_asked_for(run, page):
    page.locator('[data-compared="terms"] select').select_option(str(run.clusters["G6"]))
    assert [row["Id"] for row in shown(page, "planted-cluster-terms")] == ["first <u>module</u>"]
    page.locator('[data-compared="terms"]').get_by_label("Show folded terms").check()
    assert [row["Id"] for row in shown(page, "planted-cluster-terms")][1:] == ["nearly the first"]


def test_a_gene_is_found_in_its_cluster(run, page):
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert shown(page, "planted-cluster-genes") == []  # a genome would print as 300 pages
    page.get_by_label("Genes that start with").fill("g149, 007")
    found = {row["Id"]: int(row["Cluster"]) for row in shown(page, "planted-cluster-genes")}
    assert found == run.clusters[["G149", "007"]].to_dict()


def test_downloads_hold_the_clusters_and_guard_formulas(run, page):
    clusters = run.clusters.rename({"=SUM(A1)": "'=SUM(A1)"})
    header, *rows = saved_rows(page, "[data-clusters=genes][data-format=tsv]")
    assert header[:2] == ["id", "cluster"]
    assert {row[0]: int(row[1]) for row in rows} == clusters.to_dict()
    sets = {row[0]: set(row[2:]) for row in saved_rows(page, "[data-clusters][data-format=gmt]")}
    assert sets == {
        f"cluster_{n}": set(ids) for n, ids in clusters.groupby(clusters).groups.items()
    }


def test_tables_download_with_the_numbers_of_the_files(run, page):
    scores = run.table("planted/samples/scores").query("protocol == 'cross_validated'")
    rows = pd.DataFrame(saved_table(page, "planted-cross_validated"))
    np.testing.assert_allclose(rows["Distance"].astype(float), scores["distance"], rtol=1e-5)
    np.testing.assert_allclose(rows["Distance SD"].astype(float), scores["distance_sd"], rtol=1e-5)
    genes = pd.DataFrame(saved_table(page, "planted-gene-scores"))
    for heading, column in {"Terms found": "terms", "Coverage": "coverage"}.items():
        assert (
            genes[heading].astype(float).tolist()
            == run.table("planted/genes/scores")[column].tolist()
        )
    counted = run.table("planted/samples/confusion").query(
        "method == 'fcm' and protocol == 'paper'"
    )
    matrix = counted.pivot(index="class", columns="predicted", values="samples").fillna(0)
    cells = page.locator('[data-matrix="lsda/fcm/paper"] td').all_text_contents()
    assert [float(cell) for cell in cells] == matrix.to_numpy().ravel().tolist()
    for claim in run.table("planted/claims").itertuples():
        line = page.locator(f'[data-claim="{claim.claim}"]')
        assert claim.evidence in line.inner_text()
        assert line.locator(f".badge.{claim.verdict}").count() == 1


def test_each_cluster_shows_its_stability_and_accuracy_says_what_it_is_of(run, page):
    cards = page.locator('[id="planted/genes"] .card').all_inner_texts()
    for card, row in zip(
        cards, run.table("planted/genes/chosen/clusters").itertuples(), strict=True
    ):
        assert f"Stability\n{row.stability:.2f}" in card
    assert "of the 12 samples of known class" in page.locator('[id="planted/samples"]').inner_text()


def test_a_chosen_isa_meets_random_centres_at_its_own_coverage(run, visit):
    page = visit(run.results / "noise/report.html", "#noise/comparison")
    matched = run.table("noise/genes/matched").set_index("scored")
    coverage = matched["coverage"]["isa"]
    assert coverage < 0.9
    bars = page.locator(".versus").first
    assert f"both on {coverage:.0%} of the items" in bars.inner_text()
    expected = [
        f"{value:.3f}".replace("nan", "—") for value in matched["silhouette"][["isa", "random"]]
    ]
    assert bars.locator("> b").all_inner_texts() == expected
    text = page.locator("main").inner_text()
    assert "signal was not tested" in text and "no clear structure" not in text.lower()
    assert page.locator(".claims .not_tested").count() == 6


def test_profiles_match_pandas(run):
    matrix = pd.read_csv(run.folder / "planted.csv", index_col=0, dtype={"gene": str})
    by_cluster = matrix.apply(stats.zscore, axis=1, result_type="broadcast").groupby(run.clusters)
    profiles = run.table("planted/genes/chosen/profiles")
    for column, expected in {"mean": by_cluster.mean(), "low": by_cluster.quantile(0.1)}.items():
        found = profiles.pivot(index="cluster", columns="sample", values=column)
        np.testing.assert_allclose(found[expected.columns], expected, atol=1e-4)


def test_a_tiny_cluster_among_large_ones_has_rows_and_a_number_in_the_heatmap(run):
    folder = run.results / "planted"
    comparison = Comparison.load(folder)
    choice, sizes = comparison.conclusions.genes, {1: 5000, 2: 2, 3: 5000}
    members = (
        choice.members.query(f"cluster == {n}").sample(size, replace=True, random_state=0)
        for n, size in sizes.items()
    )
    choice = replace(
        choice, members=pd.concat(members), clusters=choice.clusters.assign(size=sizes.values())
    )
    comparison = replace(comparison, conclusions=replace(comparison.conclusions, genes=choice))
    heat = draw_comparison(Compared(Findings.load(folder), comparison))[
        "genes/heatmap"
    ].figure.axes[0]
    assert [label.get_text() for label in heat.get_yticklabels()] == ["1", "2", "3"]


def test_figures_keep_names_and_colours_and_come_out_the_same_again(run):
    assert {"1", "2", "3", "first <u>module</u>", "+second module"} <= set(
        texts(run, "genes/terms")
    )
    assert texts(run, "genes/terms").count("no term") == 1
    assert {"<b>ill</b>", "_well"} <= set(texts(run, "genes/heatmap"))
    for name in ("genes/index-over-M", "samples/accuracy"):
        svg = (run.results / f"planted/figures/{name}.svg").read_text(encoding="utf-8").lower()
        for method in (METHODS[key] for key in ("fcm", "imc2", "moabc")):
            assert (f">{method.label.lower()}<" in svg) == (method.colour.lower() in svg)
    folder = run.results / "planted"
    compared = Compared(Findings.load(folder), Comparison.load(folder))
    again = draw_comparison(compared)["genes/profiles"]
    assert again.render("svg") == (folder / "figures/genes/profiles.svg").read_bytes()
