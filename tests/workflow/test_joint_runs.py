"""Groups of datasets in the workflow."""

import pandas as pd

from orogen.model.joint import Joint


def test_a_changed_dataset_reruns_only_itself_and_its_groups(project):
    for name in "abc":
        project.matrix.to_csv(project.folder / f"{name}.csv", index_label="gene")
    project.config["datasets"] = {
        n: {"matrix": f"{n}.csv", "samples": "samples.csv"} for n in "abc"
    }
    project.config["joint"] = {"ab": ["a", "b"], "bc": ["b", "c"]}
    targets = ["results/ab/findings.html", "results/bc/joint.json"]
    assert "Read     a and b, which share 240 genes, in 32 samples." in project.run(*targets)
    assert Joint.load(project.results / "ab").preservation["preserved"].any()
    assert pd.read_csv(project.results / "ab/modules/traits.tsv", sep="\t")["q"].min() < 1e-6
    assert not project.would_run(*targets)

    (project.matrix + 1).to_csv(project.folder / "a.csv", index_label="gene")
    due = project.would_run(*targets)
    assert {job.split()[-1] for job in due} == {"a", "ab"}
    assert {"preprocess a", "analyse_jointly ab", "write_joint ab"} <= due
