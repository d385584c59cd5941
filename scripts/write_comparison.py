"""Writes one dataset's report: its findings as they stand, then its comparison of methods."""

from pathlib import Path
from typing import Any

from job import run
from orogen.model.comparison import Comparison
from orogen.model.files import load, save
from orogen.model.findings import Findings
from orogen.present.chapters import COMPARISON_CHAPTER, FINDINGS_CHAPTER
from orogen.present.comparison.page import comparison_chapter, full_report
from orogen.present.comparison.view import Compared
from orogen.present.pictures import load_pictures


def main(*, folder: str, settings: dict[str, Any], page: str) -> None:
    compared = Compared(Findings.on_demand(folder), Comparison.load(folder))
    pictures = load_pictures(Path(folder, "figures"), "genes", "samples")
    chapter = comparison_chapter(compared, pictures, settings)
    save(COMPARISON_CHAPTER, folder, chapter)
    report = full_report([(load(FINDINGS_CHAPTER, folder), chapter)])
    Path(page).write_text(report, encoding="utf-8")


if __name__ == "__main__":
    run(main, globals()["snakemake"])
