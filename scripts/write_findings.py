"""Writes the page of a dataset's findings, and the few lines that the terminal shows of them."""

from pathlib import Path

from job import run
from orogen.model.files import save
from orogen.model.findings import Findings
from orogen.present.chapters import FINDINGS_CHAPTER
from orogen.present.dataset import Dataset
from orogen.present.page import chapters_page, findings_chapter
from orogen.present.pictures import load_pictures
from orogen.present.summary import summary


def main(*, folder: str, figures: str, page: str, digest: str) -> None:
    dataset = Dataset(Findings.on_demand(folder), load_pictures(figures))
    chapter = findings_chapter(dataset)
    save(FINDINGS_CHAPTER, folder, chapter)
    Path(page).write_text(chapters_page(chapter), encoding="utf-8")
    Path(digest).write_text(summary(dataset) + "\n", encoding="utf-8")


if __name__ == "__main__":
    run(main, globals()["snakemake"])
