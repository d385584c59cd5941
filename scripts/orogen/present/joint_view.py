"""A group of studies as its figures and templates see it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from orogen.model.joint import Joint
from orogen.present.dataset import Dataset
from orogen.present.highlights import main_traits
from orogen.present.module_data import EFFECT, brief, sample_data
from orogen.present.pictures import Picture
from orogen.present.records import Row, grouped, records
from orogen.wording import CAUTION


@dataclass(frozen=True)
class JointView:
    joint: Joint
    pictures: Mapping[str, Picture] = field(default_factory=dict)

    @cached_property
    def pooled(self) -> Dataset:
        """The joint modules over all samples, for the parts that a dataset's own page has too."""
        return Dataset(self.joint.pooled(), self.pictures)

    @cached_property
    def studies(self) -> dict[str, Dataset]:
        """The joint modules in each study."""
        return {name: Dataset(self.joint.within(name), {}) for name in self.joint.facts.datasets}

    @cached_property
    def columns(self) -> list[tuple[str, str]]:
        """The study and the name of each trait that the studies are about."""
        return [(name, t) for name, own in self.studies.items() for t in main_traits(own.index)[:2]]

    @cached_property
    def coherence(self) -> dict[tuple[str, str], float]:
        """By study and joint module."""
        return {(r["dataset"], r["module"]): r["coherence"] for r in records(self.joint.coherence)}

    @cached_property
    def own_modules(self) -> dict[str, list[Row]]:
        """Each study's own modules, with their `tests` by the other study's name."""
        return {
            dataset: [
                tests[0] | {"tests": {test["tested_in"]: test for test in tests}}
                for tests in grouped(rows, "module").values()
            ]
            for dataset, rows in grouped(records(self.joint.preservation), "dataset").items()
        }

    def held(self, dataset: str, others: list[str]) -> tuple[int, int]:
        """Of a study's modules that were tested in all of `others`: those preserved, and all."""
        tests = [[row["tests"][o] for o in others] for row in self.own_modules.get(dataset, [])]
        tested = [own for own in tests if all(test["q"] is not None for test in own)]
        return sum(all(test["preserved"] for test in own) for own in tested), len(tested)

    def followed(self, module: str) -> list[str]:
        """Such as "day in study1", for each column that the module follows in one study."""
        studies = self.studies.items()
        return [
            f"{trait} in {name}" for name, own in studies for trait in own.index.followed(module)
        ]

    def singly(self, module: str) -> tuple[list[str], list[str]]:
        """The studies in which, each by itself, the module follows the shared class.

        First those that go the way of the combined effect, then those that go against it.
        """
        pooled, ways = self.pooled.index, dict[str, int]()
        combined = pooled.sign(module, pooled.design.roles.class_column or "")
        for name, words in self.joint.facts.class_in.items():
            index = self.studies[name].index
            trait = index.design.trait(index.design.roles.class_column)
            if trait and index.follows(module, trait.name):
                same_reference = trait.levels[0] == next(iter(words.values()))
                ways[name] = (
                    combined * index.sign(module, trait.name) * (1 if same_reference else -1)
                )
        return [n for n in ways if ways[n] >= 0], [n for n in ways if ways[n] < 0]

    @property
    def cautions(self) -> list[str]:
        own = [n.removeprefix(CAUTION) for n in self.joint.facts.notes if n.startswith(CAUTION)]
        inherited = [
            f"{name}: {note.removeprefix(CAUTION)}"
            for name, design in self.joint.designs.items()
            for note in design.roles.notes
            if note.startswith(CAUTION)
        ]
        return own + inherited

    @property
    def decisions(self) -> list[str]:
        notes = [*self.joint.facts.notes, *self.joint.modules.facts.tree.notes]
        return [note for note in notes if not note.startswith(CAUTION)]

    def by_study(self) -> list[dict[str, Any]]:
        """What scripts/joint.js adds to a module's view."""
        return [
            {
                "name": name,
                "samples": sample_data(own),
                "modules": {
                    module: {
                        "eigengene": own.index.eigengene(module).round(2).tolist(),
                        "follows": own.index.followed(module),
                        "coherence": brief(self.coherence[name, module]),
                        "effects": [
                            [brief(test[part]) for part in EFFECT]
                            for test in own.index.tests.get(module, [])
                        ],
                    }
                    for module in own.index.modules
                },
            }
            for name, own in self.studies.items()
        ]
