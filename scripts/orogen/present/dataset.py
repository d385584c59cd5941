"""One dataset as the templates see it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from orogen.model.findings import Findings
from orogen.present.highlights import Highlight, highlights
from orogen.present.module_index import ModuleIndex
from orogen.present.pictures import Picture
from orogen.present.records import Row, grouped, records
from orogen.wording import CAUTION


@dataclass(frozen=True)
class Dataset:
    findings: Findings
    pictures: Mapping[str, Picture]

    @property
    def name(self) -> str:
        return self.findings.provenance.name

    @cached_property
    def index(self) -> ModuleIndex:
        return ModuleIndex(self.findings)

    @cached_property
    def highlights(self) -> list[Highlight]:
        return highlights(self.index)

    @cached_property
    def groupings(self) -> list[Row]:
        """One for each M, with its groups' `sizes` and the `traits` that it was tested against."""
        groups = self.findings.groups
        sizes = groups.groups[groups.groups["group"] > 0].groupby(["M", "group"]).size()
        tests = grouped(records(groups.traits), "M")
        return [
            row | {"sizes": sizes[row["M"]].tolist()} | {"traits": tests.get(row["M"], [])}
            for row in records(groups.groupings)
        ]

    @cached_property
    def grouping(self) -> Row | None:
        """The one that is shown first."""
        return next((row for row in self.groupings if row["chosen"]), None)

    @cached_property
    def quality(self) -> list[Row]:
        return records(self.findings.study.quality)

    @property
    def class_sizes(self) -> dict[str, int]:
        """Without the samples that failed."""
        design = self.findings.study.design
        failed = [row["sample"] for row in self.quality if row["failed"]]
        sizes = design.samples["class"][~design.samples["sample"].isin(failed)].value_counts()
        return {name: int(sizes[name]) for name in design.roles.classes if name in sizes}

    @property
    def cautions(self) -> list[str]:
        """What a reader must know before the findings."""
        return [note.removeprefix(CAUTION) for note in self._notes if note.startswith(CAUTION)]

    @property
    def decisions(self) -> list[str]:
        return [note for note in self._notes if not note.startswith(CAUTION)]

    @cached_property
    def _notes(self) -> list[str]:
        found, study = self.findings, self.findings.study
        parts: list[Any] = [study.preparation, study.design.roles, study.gene_axis]
        parts += [study.sample_axis, found.annotation.facts, found.modules.facts.tree]
        parts += [found.modules.facts, found.groups.facts]
        return list(dict.fromkeys(note for part in parts for note in part.notes))
