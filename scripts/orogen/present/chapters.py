"""One dataset's share of a report, as HTML. It is written once, however many pages hold it."""

from dataclasses import dataclass

from orogen.model.files import Json, load
from orogen.present.records import Row

Links = list[tuple[str, str]]


@dataclass(frozen=True)
class FindingsChapter:
    """links: each section's anchor and label. digest: for the overview of several datasets.

    panes: the views of a module and of a search, with their data.
    """

    name: str
    links: Links
    sections: str
    panes: str
    digest: str


@dataclass(frozen=True)
class ComparisonChapter:
    """All that follows `sections` is for the overview of several datasets."""

    links: Links
    sections: str
    picks: str
    figures: str
    chosen: list[Row]
    claims: list[Row]
    contests: list[Row]


FINDINGS_CHAPTER = Json(".chapters/findings.json", FindingsChapter)
COMPARISON_CHAPTER = Json(".chapters/comparison.json", ComparisonChapter)


def load_chapters(folder: str) -> tuple[FindingsChapter, ComparisonChapter]:
    return load(FINDINGS_CHAPTER, folder), load(COMPARISON_CHAPTER, folder)
