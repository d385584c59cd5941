"""The page of a group of studies."""

from orogen.evaluate.preservation import FEWEST_GENES
from orogen.present.joint_cells import preservation_cell
from orogen.present.joint_view import JointView
from orogen.present.page import findings_templates


def joint_page(view: JointView) -> str:
    names = {"preservation_cell": preservation_cell, "FEWEST_TESTED": FEWEST_GENES}
    return findings_templates(group=view, d=view.pooled, **names).page("joint.html")
