"""The page of one dataset's findings: one file that needs no other."""

from collections.abc import Mapping
from typing import Any

from orogen.model.findings import Findings
from orogen.present import sentences
from orogen.present.chapters import FindingsChapter
from orogen.present.dataset import Dataset
from orogen.present.highlights import by_peak, main_traits
from orogen.present.module_data import findings_data
from orogen.present.packing import packed
from orogen.present.pictures import Picture
from orogen.present.templating import Templates
from orogen.present.thresholds import THRESHOLDS
from orogen.present.trait_cells import contrast, trait_cell


def findings_page(findings: Findings, pictures: Mapping[str, Picture]) -> str:
    return chapters_page(findings_chapter(Dataset(findings, pictures)))


def findings_chapter(dataset: Dataset) -> FindingsChapter:
    return findings_templates(d=dataset).filled(FindingsChapter, "findings.html")


def chapters_page(*chapters: FindingsChapter) -> str:
    """Several get an overview."""
    return Templates(datasets=chapters, compared={}).page("report.html")


def findings_templates(**names: Any) -> Templates:
    functions = (findings_data, packed, by_peak, main_traits, trait_cell, contrast)
    return Templates(functions, sentences=sentences, **THRESHOLDS, **names)
