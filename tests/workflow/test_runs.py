"""Whole runs: what they find, what they print, and how they end when something goes wrong."""

import json
import os
import re
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import orogen
from planted import rng

GENE_SCORES = "results/study/genes/scores.tsv"
SIX = "results/study/genes/none/imc2/M6.tsv"


def errors(shown):
    assert "Traceback" not in shown
    return [line for line in shown.splitlines() if line.startswith("orogen ERROR")]


def test_finds_what_was_planted(finished):
    clusters = finished.table("genes/none/fcm/M3.tsv").set_index("id")
    assert adjusted_rand_score(finished.modules[clusters.index], clusters["cluster"]) == 1
    assert list(clusters) == ["cluster", "membership"]
    scores = finished.table("genes/scores.tsv").set_index(["method", "M"])
    assert scores.loc["fcm", 3][["index_0.0001", "terms", "coverage"]].tolist() == [100, 3, 1]
    terms = finished.table("genes/none/fcm/enrichment.tsv").query("M == 3")
    assert terms[["count", "term_size", "background"]].to_numpy().tolist() == [[80, 80, 240]] * 3
    accuracy = finished.table("samples/scores.tsv").set_index("protocol")["accuracy"]
    assert accuracy[["unsupervised", "cross_validated", "paper"]].tolist() == [1, 1, 1]
    assert accuracy["paper_shuffled"] < 1
    advice = json.loads((finished.results / "study/genes/recommendation.json").read_text())
    assert (advice["M"], advice["verdict"], advice["signal"]) == (3, "separate_groups", True)
    names = set(finished.table("modules/modules.tsv")["name"])
    assert {"module 0", "module 1", "module 2"} <= names


def test_the_terminal_says_what_was_read_decided_and_found_and_where_it_is(finished):
    lines = finished.shown.splitlines()
    assert len(lines) < 30
    done = [int(steps) for steps in re.findall(r"\] (\d+) of \d+ steps", finished.shown)]
    assert len(done) == 4 and done == sorted(set(done))
    assert re.search(r"Read +240 rows and 16 samples.*Decided.*Found", finished.shown, re.S)
    assert f"Findings: {finished.results / 'study/findings.html'}" in lines
    assert lines[-1] == f"Report: {finished.results / 'report.html'}"


def test_snakemake_polls_for_jobs_only_under_a_rate_that_the_user_limits(project):
    def polls(*options):
        targets = [f"results/study/genes/none/imc2/M{count}.tsv" for count in range(2, 10)]
        shown = project.run(*targets, "--forceall", "--verbose", *options, cores=1)
        return shown.count("Resources before job selection") - shown.count("Finished jobid")

    assert polls() == 0
    assert polls("--max-jobs-per-timespan", "4/1s") > 0


def test_every_log_is_written(finished):
    logs = list((finished.folder / "logs").rglob("*.log"))
    assert 15 < len(logs) < 30
    assert all("done in" in log.read_text() for log in logs)


def test_a_notebook_gets_the_workflows_tables(finished, tmp_path):
    sets = {"associations": finished.folder / "sets.gmt"}
    orogen.analyse(finished.matrix, finished.classes.rename("class"), annotation=sets).save(
        tmp_path
    )
    tables = sorted(file.relative_to(tmp_path) for file in tmp_path.rglob("*.tsv"))
    assert len(tables) > 15
    for name in tables:
        assert (tmp_path / name).read_text() == (finished.results / "study" / name).read_text(), (
            name
        )
    loaded = orogen.load(finished.results / "study")
    assert loaded.members.equals(orogen.load(tmp_path).members)
    assert loaded.comparison.conclusions.genes.recommendation.M == 3


def test_snakemakes_own_report_holds_the_figures(finished, tmp_path):
    finished.run("--report", tmp_path / "report.zip")
    names = {
        name.rpartition("/")[2] for name in zipfile.ZipFile(tmp_path / "report.zip").namelist()
    }
    assert {"findings.html", "summary.svg", "profiles.svg", "accuracy.svg", "claims.tsv"} <= names


def test_a_killed_run_on_one_core_and_shuffled_input_ends_in_the_same_tables(project, finished):
    shuffled = project.matrix.sample(frac=1, random_state=0).sample(frac=1, random_state=1, axis=1)
    shuffled.to_csv(project.folder / "matrix.csv", index_label="gene")
    first = subprocess.Popen(
        project.command(cores=1),
        start_new_session=True,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    while first.poll() is None and not list(project.results.glob("study/genes/none/*/M*.tsv")):
        time.sleep(0.01)
    os.killpg(first.pid, signal.SIGSTOP)
    assert (project.results / "study/findings.html").exists()  # they come first
    refusal = project.run(fails=True)
    os.killpg(first.pid, signal.SIGKILL)
    assert first.wait() == -signal.SIGKILL
    assert "another run is working in" in refusal
    project.run(cores=1)
    assert project.tables() == finished.tables()


@pytest.mark.parametrize("ending", ["os.killpg(0, 9)", "os._exit(1)"])
def test_a_job_that_dies_while_writing_leaves_nothing_that_passes_for_a_result(copied, ending):
    copied.config["parameters"]["fcm"] = {"m": 1.2}
    fault = f"""import os, sys
if sys.argv[0].endswith("cluster.py"):
    open("results/study/genes/fits/fcm.npz", "w")
    {ending}"""
    (copied.folder / "sitecustomize.py").write_text(fault)
    copied.run(GENE_SCORES, fails=True, PYTHONPATH=str(copied.folder))
    copied.run(GENE_SCORES)
    assert copied.table("genes/scores.tsv").query("method == 'fcm'")["m"].tolist() == [1.2, 1.2]


def test_permuted_classes_give_the_same_clusters_and_modules(project, finished):
    project.write_classes(pd.Series(rng().permutation(project.classes), project.classes.index))
    names = ["study/samples/lsda/moabc/M2.tsv", "study/modules/tree/genes.tsv"]
    project.run(*(f"results/{name}" for name in names))
    assert all(project.tables()[name] == finished.tables()[name] for name in names)


def test_one_table_takes_two_jobs_from_any_python_and_any_path(project):
    (link := project.workflow / "my env").symlink_to(sys.prefix)
    python = link / os.path.relpath(sys.executable, sys.prefix)
    (project.folder / "matrix.csv").rename(project.folder / "{a} <b>.csv")
    project.config["datasets"]["study"]["matrix"] = "{a} <b>.csv"
    subprocess.run([python, *project.command(SIX)[1:]], check=True, capture_output=True)
    assert len(project.table("genes/none/imc2/M6.tsv")) == 240
    assert len(list((project.folder / "logs").rglob("*.log"))) == 2


def spoil(project):
    matrix = project.matrix.astype(object)
    matrix.iloc[7, 3] = "oops"
    matrix.to_csv(project.folder / "matrix.csv", index_label="gene")


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda p: (p.folder / "matrix.csv").unlink(), "matrix: there is no file"),
        (lambda p: p.config.update(seed="x"), "seed: 'x' is not of type 'integer'"),
        (spoil, "oops"),
    ],
)
def test_bad_input_ends_in_one_message_and_loses_nothing(copied, finished, fault, message):
    fault(copied)
    [line] = errors(copied.run(fails=True))
    assert message in line
    assert copied.tables() == finished.tables()
    assert (copied.results / "report.html").exists()


def test_one_bad_dataset_does_not_keep_another_from_its_report(copied):
    copied.config["datasets"] = {"bad": {"matrix": "absent.csv"}} | copied.config["datasets"]
    (copied.results / "study/report.html").unlink()
    [line] = errors(copied.run(fails=True, cores=1))
    assert "dataset bad" in line
    assert (copied.results / "study/report.html").exists()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_ends_in_one_line(copied):
    (table := copied.results / "study/genes/none/fcm/M2.tsv").unlink()
    table.symlink_to("/dev/full")
    copied.config["parameters"]["fcm"] = {"m": 1.2}
    [line] = errors(copied.run(fails=True))
    assert "the disk is full" in line


def test_a_host_workflow_imports_it_and_has_nothing_to_do_the_second_time(project, finished):
    name = "study/genes/scores.tsv"
    (project.folder / "Snakefile").write_text(f"""
rule all:
    default_target: True
    input: "kept.txt", "results/{name}"
rule scratch:
    output: temp(touch("scratch.txt"))
rule keep:
    input: "scratch.txt"
    output: touch("kept.txt")
module orogen:
    snakefile: {str(project.workflow / "Snakefile")!r}
    config: {project.config!r}
use rule * from orogen exclude all as orogen_*
""")
    command = [sys.executable, "-m", "snakemake", "--cores", "2"]
    options = {"cwd": project.folder, "check": True, "capture_output": True, "text": True}
    subprocess.run(command, **options)
    assert project.tables()[name] == finished.tables()[name]
    assert "Nothing to be done" in subprocess.run(command, **options).stderr
