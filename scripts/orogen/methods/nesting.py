"""Puts modules of several scales into one tree, in which a parent holds its children's genes."""

from dataclasses import replace
from itertools import chain

import numpy as np
from scipy.cluster.hierarchy import ClusterNode, linkage, to_tree

from orogen.methods.candidates import SMALLEST, Module, shared_genes
from orogen.methods.chance import among, has_own_pattern
from orogen.methods.profiles import Profiles
from orogen.methods.scaling import unit_rows

# A parent must hold this share of a child's genes already; it then takes in the rest.
HELD = 0.4
# A child with more of its parent's genes than this would only repeat it.
LARGEST_CHILD = 0.7
MOST_SIBLINGS_PER_GENE = 3
# The mean correlation within a family of modules, and how much higher in a family inside that.
KINSHIP, KINSHIP_STEP = 0.25, 0.12
CHANCE_ERRORS = 1.3
# A family may have this many genes, or this share of all if that is more.
FAMILY_GENES, FAMILY_SHARE = 1000, 0.2


def nest(modules: list[Module], studies: list[Profiles]) -> list[Module]:
    """modules: the coarsest first. Returns those at the top, with the others as descendants."""
    if not modules:
        return []
    tops = [_with_descendants(top) for top in _linked(modules, studies)]
    return _settled(_families(tops, studies))


def _linked(modules: list[Module], studies: list[Profiles]) -> list[Module]:
    """Each goes under the coarser module that it overlaps best, if it adds a pattern to that."""
    modules = [replace(module, children=[]) for module in modules]
    shared, scales = shared_genes(modules), np.array([module.scale for module in modules])
    sizes, placed = shared.diagonal(), np.zeros(len(modules), bool)
    tops: list[Module] = []
    for at, module in enumerate(modules):
        eligible = placed & (scales < module.scale) & (shared[at] >= HELD * sizes[at])
        parent = modules[np.argmax(eligible * shared[at] / np.sqrt(sizes))]
        placed[at] = not eligible.any() or has_own_pattern(studies, module.genes, parent.genes)
        if placed[at]:
            (parent.children if eligible.any() else tops).append(module)
    return tops


def _with_descendants(module: Module) -> Module:
    children = [_with_descendants(child) for child in module.children]
    return _union([module, *children], children)


def _union(parts: list[Module], children: list[Module]) -> Module:
    """A gene is as close to it as to the nearest of the parts."""
    genes, places = np.unique(np.concatenate([part.genes for part in parts]), return_inverse=True)
    closeness = np.zeros(len(genes), np.float32)
    np.maximum.at(closeness, places, np.concatenate([part.closeness for part in parts]))
    return Module(genes, closeness, children=children)


def _families(tops: list[Module], studies: list[Profiles]) -> list[Module]:
    """Joins small modules of like profile, by average linkage.

    The graph cannot: where modules are tight, no gene has a neighbour in a related one.
    """
    if len(tops) < 2:
        return tops
    means = [unit_rows(np.array([s.genes[top.genes].sum(axis=0) for top in tops])) for s in studies]
    merges = linkage(unit_rows(np.hstack(means)), "average", "sqeuclidean")
    # Among a few samples, unrelated profiles often correlate by chance.
    chance = CHANCE_ERRORS / sum(study.freedom for study in studies) ** 0.5
    return _joined(to_tree(merges), max(KINSHIP, chance), tops, studies)


def _joined(
    node: ClusterNode, least: float, tops: list[Module], studies: list[Profiles]
) -> list[Module]:
    if node.is_leaf():
        return [tops[node.id]]
    kinship, largest = 1 - node.dist / 2, max(FAMILY_GENES, FAMILY_SHARE * len(studies[0].genes))
    genes = _union([tops[leaf] for leaf in node.pre_order()], []).genes
    is_family = kinship >= least and len(genes) <= largest
    least = kinship + KINSHIP_STEP if is_family else least
    parts = [p for side in (node.left, node.right) for p in _joined(side, least, tops, studies)]
    if not is_family:
        return parts
    # Parts that differ by noise, or in one study only, are pieces of a single module.
    own = [[p] if has_own_pattern(studies, p.genes, genes) else p.children for p in parts]
    return [_union(parts, list(chain.from_iterable(own)))]


def _settled(siblings: list[Module]) -> list[Module]:
    """The largest first, and each gene in only the few that it is closest to; and so on down."""
    if not siblings:
        return []
    genes = _union(siblings, []).genes
    closeness = np.zeros((len(siblings), len(genes)), np.float32)
    for row, module in zip(closeness, siblings, strict=True):
        row[genes.searchsorted(module.genes)] = module.closeness
    least = np.sort(closeness, axis=0)[-MOST_SIBLINGS_PER_GENE:][0]
    kept = [m.narrowed(m.closeness >= least[genes.searchsorted(m.genes)]) for m in siblings]
    kept = sorted((m for m in kept if len(m.genes) >= SMALLEST), key=lambda m: -len(m.genes))
    return [replace(m, children=_settled(_within(m, m.children))) for m in kept]


def _within(parent: Module, children: list[Module]) -> list[Module]:
    """The children, cut to the parent's genes. One that repeats it gives way to its own."""
    inside = []
    for child in children:
        cut = child.narrowed(among(child.genes, parent.genes))
        repeats = len(cut.genes) > LARGEST_CHILD * len(parent.genes)
        inside += _within(parent, child.children) if repeats else [cut]
    return inside
