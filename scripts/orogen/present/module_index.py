"""What is known of each module, by its id."""

from functools import cached_property

import numpy as np
import pandas as pd

from orogen.arrays import Integers
from orogen.evaluate.naming import LARGEST_TERM
from orogen.model.modules import ANY_DIFFERENCE, SIGNIFICANT
from orogen.prepare.adjustment import adjusted
from orogen.present.module_profiles import ModuleProfiles
from orogen.present.records import Row, grouped, records
from orogen.present.tracks import Track

OVERVIEW_ROWS = 30


class ModuleIndex(ModuleProfiles):
    """Adds the modules' genes, terms and tests to their profiles."""

    @cached_property
    def modules(self) -> dict[str, Row]:
        """Depth first, each with its number of `children`."""
        inside = self.tables.modules["parent"].value_counts()
        rows = records(self.tables.modules)
        return {row["module"]: row | {"children": inside.get(row["module"], 0)} for row in rows}

    @cached_property
    def members(self) -> dict[str, pd.DataFrame]:
        """Highest kme first."""
        return {str(module): rows for module, rows in self.tables.members.groupby("module")}

    @cached_property
    def _memberships(self) -> tuple[Integers, Integers]:
        """Each member's module, by its place in `modules`, and its row of the expressed genes."""
        members, expressed = self.tables.members, self.findings.study.expressed.rows
        modules = pd.Index(self.modules).get_indexer(members["module"])
        return modules, pd.Index(expressed).get_indexer(members["id"])

    @cached_property
    def spreads(self) -> dict[str, float]:
        """How far each module's typical gene moves, which its z-scores hide."""
        modules, rows = self._memberships
        spreads = np.std(adjusted(self.findings.study.expressed, self.design).values, axis=1)
        medians = pd.Series(spreads[rows]).groupby(modules).median()
        return dict(zip(self.modules, medians.tolist(), strict=True))

    def shared_genes(self, module: str) -> dict[str, int]:
        """How many of its genes each module holds."""
        modules, rows = self._memberships
        own = rows[modules == list(self.modules).index(module)]
        counts = np.bincount(modules[np.isin(rows, own)], minlength=len(self.modules))
        return dict(zip(self.modules, counts.tolist(), strict=True))

    @cached_property
    def terms(self) -> dict[str, list[Row]]:
        """Those within the cut-off, strongest first."""
        found = self.tables.enrichment[self.tables.enrichment["q"] < SIGNIFICANT]
        return grouped(records(found.sort_values(["q", "p"], kind="stable")), "module")

    @cached_property
    def tests(self) -> dict[str, list[Row]]:
        return grouped(records(self.tables.traits), "module")

    def test(self, module: str, trait: str) -> Row | None:
        """Of the trait as a whole."""
        main = (row for row in self.tests.get(module, []) if row["main"] and row["q"] is not None)
        return next((row for row in main if row["trait"] == trait), None)

    def follows(self, module: str, trait: str) -> bool:
        return bool((test := self.test(module, trait)) and test["q"] < SIGNIFICANT)

    def following(self, trait: str) -> list[str]:
        return [module for module in self.modules if self.follows(module, trait)]

    def followed(self, module: str) -> list[str]:
        """The traits that the module follows, in the order of the tracks."""
        return [track.name for track in self.tested if self.follows(module, track.name)]

    def sign(self, module: str, trait: str) -> int:
        """Which way the module goes with the trait; 0 if that has no one answer."""
        test = self.test(module, trait)
        if not test or test["contrast"] != ANY_DIFFERENCE:
            return int(np.sign(test["effect"] or 0)) if test else 0
        return self.steady(module) if self.times and trait == self.times.name else 0

    @cached_property
    def tested(self) -> list[Track]:
        """The tracks of the traits that the modules were tested against."""
        names = set(self.tables.traits.dropna(subset="q")["trait"])
        return [track for track in self.tracks if track.name in names]

    def title(self, module: str) -> str:
        """Its name, less the hub genes that tell it from others with the same term."""
        row = self.modules[module]
        terms = [term for term in self.terms.get(module, []) if term["term"] == row["term"]]
        return str(terms[0]["name"] or row["name"] if terms else row["name"])

    def hubs(self, module: str, most: int) -> list[str]:
        return self.members[module]["symbol"].head(most).tolist()

    def most_changed(self, module: str, most: int) -> list[str]:
        """The genes that differ most between the classes, in the module's own direction."""
        members = self.members[module].dropna(subset="log2_change")
        changes = members["log2_change"] * np.sign(members["log2_change"].sum())
        return members["symbol"][changes.nlargest(most).index].tolist()

    def fold_change(self, module: str) -> float | None:
        """Of the median gene, either way. None unless the values are known to be in log2."""
        median = self.members[module]["log2_change"].median()
        logged = self.findings.study.preparation.transform != "none"
        return 2 ** abs(median) if logged and not np.isnan(median) else None

    def leading_terms(self, module: str, most: int) -> list[Row]:
        """The term that named the module, then the strongest that repeat no other.

        Terms as broad as "cell periphery" say little, so they come last.
        """
        terms, naming = self.terms.get(module, []), self.modules[module]["term"]
        first = [term for term in terms if term["term"] == naming][:1]
        repeated = {naming, *(term["folded_into"] for term in first)}
        others = [t for t in terms if not t["folded_into"] and t["term"] not in repeated]
        return (first + sorted(others, key=lambda term: term["term_size"] > LARGEST_TERM))[:most]

    @cached_property
    def open_levels(self) -> int:
        """How many of the tree's levels an overview has room for."""
        through = self.tables.modules["level"].value_counts().sort_index().cumsum()
        return max(1, int((through <= OVERVIEW_ROWS).sum()))
