"""The page of a group of studies."""

from collections.abc import Mapping

from orogen.evaluate.preservation import FEWEST_GENES
from orogen.model.joint import Joint
from orogen.present.joint_cells import preservation_cell
from orogen.present.joint_view import JointView
from orogen.present.page import findings_templates
from orogen.present.pictures import Picture


def joint_page(joint: Joint, pictures: Mapping[str, Picture]) -> str:
    view = JointView(joint, pictures)
    names = {"preservation_cell": preservation_cell, "FEWEST_TESTED": FEWEST_GENES}
    return findings_templates(group=view, d=view.pooled, **names).page("joint.html")
