"""Writes the report on all datasets, as a single file."""

from collections.abc import Sequence
from pathlib import Path

from job import run


def main(*, folders: list[str], pages: Sequence[str], page: str) -> None:
    """`pages` are the datasets' own reports, of which a lone one is the whole report already."""
    if len(pages) == 1:
        Path(page).write_bytes(Path(pages[0]).read_bytes())
        return
    # A copy needs no pandas.
    from orogen.present.chapters import load_chapters
    from orogen.present.comparison.page import full_report

    Path(page).write_text(full_report([*map(load_chapters, folders)]), encoding="utf-8")


if __name__ == "__main__":
    run(main, globals()["snakemake"])
