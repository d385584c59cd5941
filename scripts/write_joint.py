"""Writes the page of a group of datasets, and the few lines that the terminal shows of it."""

from pathlib import Path

from job import run
from orogen.model.joint import Joint
from orogen.present.joint_page import joint_page
from orogen.present.joint_view import JointView
from orogen.present.pictures import load_pictures
from orogen.present.summary import joint_summary


def main(*, folder: str, figures: str, page: str, digest: str) -> None:
    group = JointView(Joint.load(folder), load_pictures(figures))
    Path(page).write_text(joint_page(group), encoding="utf-8")
    Path(digest).write_text(joint_summary(group) + "\n", encoding="utf-8")


if __name__ == "__main__":
    run(main, globals()["snakemake"])
