"""One dataset's comparison, as the figures and the templates read it."""

from dataclasses import asdict
from functools import cached_property
from typing import Any

import pandas as pd

from orogen.model.comparison import Comparison, GeneChoice, SampleChoice
from orogen.model.findings import Findings
from orogen.papers.claims import CLAIMS
from orogen.present.records import Row, distinct, records
from orogen.present.tracks import Track, named, sheet_tracks, shown_order


class Compared:
    def __init__(self, findings: Findings, comparison: Comparison) -> None:
        self.findings, self.study = findings, findings.study
        self.annotation, self.classes = findings.annotation.facts, self.study.design.roles.classes
        self.annotated = self.annotation.annotated
        self.term_noun = "GO term" if self.annotation.aspect else "gene set"
        conclusions = comparison.conclusions
        self.plan = conclusions.plan
        choices: dict[str, GeneChoice | SampleChoice]
        choices = {"genes": conclusions.genes, "samples": conclusions.samples}
        self.chosen: dict[str, Row] = {
            axis: asdict(choice.recommendation)
            for axis, choice in choices.items()
            if choice.recommendation
        }
        parts: list[tuple[str, Any]] = [("", conclusions)]
        parts += [("genes/", comparison.genes), ("samples/", comparison.samples)]
        parts += [(f"{axis}/", choice) for axis, choice in choices.items()]
        self._frames = {
            prefix + name: table
            for prefix, part in parts
            for name, table in vars(part).items()
            if isinstance(table, pd.DataFrame)
        }
        self._rows: dict[str, list[Row]] = {}

    def frame(self, name: str) -> pd.DataFrame:
        """By axis and field, as in "genes/members". Any other name is an error."""
        return self._frames[name]

    def table(self, name: str, **where: Any) -> list[Row]:
        """The rows that match `where`."""
        if name not in self._rows:
            self._rows[name] = records(self.frame(name))
        return [row for row in self._rows[name] if all(row[k] == v for k, v in where.items())]

    def runs(self, axis: str) -> list[Row]:
        """The scores, without the rows of an M that the data do not allow."""
        possible = self.plan.counts.get(axis, [])
        return [
            row
            for row in self.table(f"{axis}/scores")
            if row["M"] in possible or not row["status"].startswith("skipped")
        ]

    def compared(self, axis: str, kind: str) -> list[str]:
        """The methods or the reductions that ran."""
        return distinct(self.runs(axis), kind)

    def class_track(self, samples: list[str]) -> Track | None:
        design = self.study.design
        track = named(sheet_tracks(design, samples), design.roles.class_column)
        return track if track and track.numbers is None else None

    @cached_property
    def sample_order(self) -> list[str]:
        return shown_order(self.study.design, self.study.genes.columns.tolist())

    @cached_property
    def agreement(self) -> Row:
        """The label-free scores of the chosen sample clustering."""
        key = {name: self.chosen["samples"][name] for name in ("reduction", "method", "M")}
        return self.table("samples/scores", protocol="unsupervised", **key)[0]

    @cached_property
    def claims(self) -> list[Row]:
        rows = {row["claim"]: row for row in self.table("claims") + self.table("speed")}
        return [rows[name] for name in CLAIMS]
