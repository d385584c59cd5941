"""What `orogen.analyse` and `orogen.load` return. Plotting is imported only once it is needed."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from orogen.model.comparison import Comparison
from orogen.model.findings import Findings
from orogen.model.modules import Modules
from orogen.present.dataset import Dataset
from orogen.present.joint_view import JointView
from orogen.present.page import findings_page
from orogen.present.pictures import Picture
from orogen.present.summary import joint_summary, summary

if TYPE_CHECKING:
    from orogen.model.joint import Joint
    from orogen.present.canvas import Drawing


class _Result(ABC):
    """The tables have the columns of the files under `modules/`."""

    @property
    @abstractmethod
    def _described(self) -> Modules: ...

    @abstractmethod
    def _draw(self) -> dict[str, Drawing]: ...

    @abstractmethod
    def _page(self, pictures: Mapping[str, Picture]) -> str: ...

    @property
    def modules(self) -> pd.DataFrame:
        """One row per module, each after its parent."""
        return self._described.modules

    @property
    def members(self) -> pd.DataFrame:
        """Each module's genes, the most central first."""
        return self._described.members

    @property
    def eigengenes(self) -> pd.DataFrame:
        """Each module's summary profile: a row per sample, and a column per module."""
        return self._described.eigengenes

    @property
    def traits(self) -> pd.DataFrame:
        """Each module tested against each column of the sample sheet."""
        return self._described.traits

    @property
    def enrichment(self) -> pd.DataFrame:
        """The terms and pathways that each module is enriched for."""
        return self._described.enrichment

    @cached_property
    def figures(self) -> dict[str, Drawing]:
        """By name. Each shows in a notebook, and has `save(path)` and its matplotlib `figure`."""
        return self._draw()

    def report(self, path: str | Path) -> Path:
        """Write the page, as one HTML file."""
        from orogen.present.figures import pictures_of

        Path(path).write_text(self._page(pictures_of(self.figures)), encoding="utf-8")
        return Path(path)


@dataclass(repr=False, eq=False)
class Analysis(_Result):
    """One dataset. `comparison` is there if it was loaded from a run that compared the methods."""

    findings: Findings
    comparison: Comparison | None = None

    @property
    def groups(self) -> pd.DataFrame:
        """Each sample's group at each number of groups, M."""
        return self.findings.groups.groups

    @property
    def groupings(self) -> pd.DataFrame:
        """For each M, whether the groups are separate, and what they follow."""
        return self.findings.groups.groupings

    @property
    def quality(self) -> pd.DataFrame:
        """Each sample's offset, and whether it is an outlier or a duplicate."""
        return self.findings.study.quality

    def save(self, folder: str | Path) -> None:
        """Write the findings' tables as the workflow does, for `orogen.load` to read."""
        self.findings.save(folder)

    def __repr__(self) -> str:
        return summary(Dataset(self.findings, {}))

    @property
    def _described(self) -> Modules:
        return self.findings.modules

    def _draw(self) -> dict[str, Drawing]:
        from orogen.present.figures import draw_findings

        return draw_findings(self.findings)

    def _page(self, pictures: Mapping[str, Picture]) -> str:
        return findings_page(self.findings, pictures)


@dataclass(repr=False, eq=False)
class JointAnalysis(_Result):
    """Several datasets. The tables are those of the joint modules; `studies` has each one's own."""

    joint: Joint
    studies: Mapping[str, Analysis]

    @property
    def preservation(self) -> pd.DataFrame:
        """Whether each study's modules hold in each other study."""
        return self.joint.preservation

    @property
    def effects(self) -> pd.DataFrame:
        """Each joint module's trait effects, study by study."""
        return self.joint.effects

    def save(self, folder: str | Path) -> None:
        """Write the joint tables as the workflow does, for `orogen.load` to read."""
        self.joint.save(folder)

    def __repr__(self) -> str:
        return joint_summary(JointView(self.joint))

    @property
    def _described(self) -> Modules:
        return self.joint.modules

    def _draw(self) -> dict[str, Drawing]:
        from orogen.present.joint_figures import draw_joint

        return draw_joint(self.joint)

    def _page(self, pictures: Mapping[str, Picture]) -> str:
        from orogen.present.joint_page import joint_page

        return joint_page(JointView(self.joint, pictures))
