"""The scripts of the findings, the figures and the pages, called one after another."""

import numpy as np
import pandas as pd
import pytest

import analyse_jointly
import annotate
import describe_modules
import draw_comparison
import draw_findings
import draw_joint
import find_modules
import group_samples
import list_inputs
import preprocess
import read_annotation
import write_comparison
import write_findings
import write_joint
import write_report
from comparing import compare
from orogen.model.findings import Findings
from orogen.model.joint import Joint
from orogen.settings import resolve
from planted import rng

GENES = [f"G{number}" for number in range(300)]


def find(folder, seed):
    """The first 40 genes are higher in class b. Returns the files that were written."""
    folder.mkdir()
    values = rng().uniform(5, 12, (300, 1)) + 0.2 * rng(seed).normal(size=(300, 12))
    values[:40] += 2 * (np.arange(12) % 2)
    matrix = pd.DataFrame(values, GENES).add_prefix("S")
    matrix.to_csv(folder / "matrix.csv", index_label="gene")
    sheet = pd.Series(list("ab" * 6), matrix.columns, name="class")
    sheet.to_csv(folder / "sheet.csv", index_label="sample")
    (folder / "sets.gmt").write_text("\t".join(["response", "", *GENES[:40], "\nall", "", *GENES]))
    shown = {"matrix": "matrix.csv", "samples": "sheet.csv", "associations": "sets.gmt"}
    files = {role: str(folder / name) for role, name in shown.items()}
    settings = resolve({"datasets": {"d": {"matrix": files["matrix"]}}})["datasets"]["d"]
    own, catalogue = str(folder), str(folder / "catalogue")
    sets = {"associations": files["associations"]}
    read_annotation.main(files=sets, settings=settings["annotation"], folder=catalogue)
    return [
        *preprocess.main(files=files, source="matrix.csv", settings=settings, folder=own),
        *annotate.main(folder=own, catalogue_folder=catalogue),
        *describe_after_tree(own),
        *group_samples.main(folder=own, seed=0),
        *list_inputs.main(
            dataset=folder.name, folder=own, files=files, shown=shown, settings=settings, seed=0
        ),
    ]


def describe_after_tree(folder):
    find_modules.main(folder=folder, seed=0)
    return describe_modules.main(folder=folder, tree_folder=folder)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("results") / "first"
    written = find(folder, 1)
    assert sorted(written) == sorted(folder / path for path in Findings.paths())
    draw_findings.main(folder=str(folder), findings=str(folder / "figures/findings"))
    return folder


def test_the_tables_hold_what_was_planted(folder):
    found = Findings.load(folder)
    assert found.modules.modules["name"][0] == "response"
    assert set(found.modules.members.query("module == 'm1'")["id"]) >= set(GENES[:40])
    assert found.groups.groupings.query("chosen")[["M", "follows"]].values.tolist() == [
        [2, "class"]
    ]
    assert [file.source for file in found.provenance.inputs] == [
        "matrix.csv",
        "sheet.csv",
        "sets.gmt",
    ]
    assert found.provenance.versions["numpy"] == np.__version__


def write_page(folder):
    page, digest, figures = folder / "findings.html", folder / "digest", folder / "figures/findings"
    write_findings.main(
        folder=str(folder), figures=str(figures), page=str(page), digest=str(digest)
    )
    return page, digest


def test_the_page_names_the_versions_that_computed_it(folder, monkeypatch):
    monkeypatch.setattr("orogen.versions.VERSION", "9.9.9")
    page, digest = write_page(folder)
    assert f"orogen {Findings.load(folder).provenance.versions['orogen']}" in page.read_text()
    assert "9.9.9" not in page.read_text()
    assert "genes that are higher where class is b" in digest.read_text()
    assert {file.suffix for file in (folder / "figures/findings").glob("summary.*")} == {
        ".svg",
        ".pdf",
        ".png",
        ".txt",
    }


def test_the_report_adds_the_comparison(folder, tmp_path):
    found = Findings.load(folder)
    one = {"methods": ["imc2"], "reductions": ["none"], "clusters": [2]}
    compare(folder, found.study, found.annotation, genes=one, samples=one)
    axes = {axis: str(folder / "figures" / axis) for axis in ("genes", "samples")}
    assert folder / "figures/genes/heatmap.svg" in draw_comparison.main(folder=str(folder), **axes)
    write_page(folder)
    own, whole = tmp_path / "own", tmp_path / "whole"
    write_comparison.main(folder=str(folder), settings=resolve({}), page=str(own))
    assert "clustering shown is IMC-2, M = 2" in own.read_text()
    write_report.main(folders=[str(folder)], pages=[str(own)], page=str(whole))
    assert whole.read_text() == own.read_text()


def test_two_studies_get_a_joint_page(folder, tmp_path):
    find(tmp_path / "second", 2)
    members, both = (
        {"first": str(folder), "second": str(tmp_path / "second")},
        str(tmp_path / "both"),
    )
    analyse_jointly.main(joint="both", folder=both, members=members, seed=0)
    assert Joint.load(both).modules.modules["name"][0] == "response"
    assert draw_joint.main(folder=both, findings=f"{both}/figures")
    write_joint.main(
        folder=both, figures=f"{both}/figures", page=f"{both}/page.html", digest=f"{both}/digest"
    )
    assert "response" in (tmp_path / "both/page.html").read_text()
    said = " ".join((tmp_path / "both/digest").read_text().split())
    assert "first and second, which share 300 genes, in 24 samples" in said
    assert "hold in the other study: first 1 of 1, second 1 of 1." in said
