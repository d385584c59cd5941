"""Tests of modules against chance. In several studies, no single one can pass a test alone."""

from dataclasses import dataclass

import numpy as np
from scipy.special import betainc

from orogen.arrays import Flags, Floats, Integers
from orogen.methods.geometry import squared_norms
from orogen.methods.profiles import Profiles
from orogen.methods.scaling import unit_rows

# At a module's edge, real genes are this many times as dense as shuffled ones.
ODDS = 3
# Log likelihood ratios: for a module to exist, and for a child to differ from its parent. With
# `SELECTION`, they are set so that shuffled matrices of 4 to 500 samples give next to nothing.
EVIDENCE, CHILD_EVIDENCE = 8, 6
SELECTION = 0.35
CUTS = np.linspace(0, 1, 201, dtype=np.float32)


@dataclass(frozen=True)
class Correlations:
    """Of each module's profile with each gene, (modules, genes), and with each shuffled gene."""

    real: Floats
    shuffled: Floats

    def best(self) -> "Correlations":
        """Each gene's highest, as a single row."""
        return Correlations(self.real.max(axis=0)[None], self.shuffled.max(axis=0)[None])


def correlations(studies: list[Profiles], members: Flags) -> Correlations:
    """members: (modules, genes). Over several studies, the mean of all but a module's best."""
    real, shuffled = zip(*(_correlations(study, members) for study in studies), strict=True)
    if len(studies) == 1:
        return Correlations(real[0], shuffled[0])
    best = np.argmax([(own * members).sum(axis=1) for own in real], axis=0)
    votes = (np.arange(len(studies))[:, None] != best) / np.float32(len(studies) - 1)
    return Correlations(*(np.einsum("sm,smg->mg", votes, side) for side in (real, shuffled)))


def beyond_chance(members: Flags, scores: Correlations, freedom: int) -> Flags:
    """(modules, genes): the members that follow their module better than shuffled genes do.

    A module that shuffled genes would fill about as well has none.
    """
    # A few samples have so few orders that shuffling often gives back a gene's real pattern.
    odds, genes = np.clip(freedom / 2, 1.5, ODDS), scores.real.shape[1]
    # Past the best shuffled gene nothing can be counted, and chance falls as for normal noise.
    best = _tail(scores.shuffled.max(axis=1, keepdims=True), freedom)
    unseen = np.minimum(_tail(CUTS, freedom) / best, 1) / 2
    chance = (_above_cuts(scores.shuffled) + unseen) / scores.shuffled.shape[1]
    cuts = CUTS[(_above_cuts(scores.real) - odds * genes * chance).argmax(axis=1)]
    # Only members vouch for a module, or noise next to a real one would pass on its strength.
    found = _above_cuts(np.where(members, scores.real, -1))
    cuts[_evidence(found, chance, (1 + odds) / 2 * genes, freedom) < EVIDENCE] = np.inf
    return members & (scores.real >= cuts[:, None])


def placeable(scores: list[Correlations]) -> Flags:
    """(genes,): those whose best module fits them better than a shuffled gene's best would.

    Among hundreds of modules, many a noise gene is beyond chance in one.
    """
    real = np.vstack([some.real for some in scores]).max(axis=0)
    shuffled = np.vstack([some.shuffled for some in scores]).max(axis=0)
    excess = _above_cuts(real[None]) / len(real) - _above_cuts(shuffled[None]) / len(shuffled)
    return real >= CUTS[excess.argmax()]


def has_own_pattern(studies: list[Profiles], child: Integers, parent: Integers) -> bool:
    """Whether the child's genes still agree once the parent's profile is taken from them.

    Any large module has a few genes whose noise happens to be alike.
    """
    evidence = sorted(_own_evidence(study, child, parent) for study in studies)
    return min(evidence[-2:]) >= CHILD_EVIDENCE


def among(genes: Integers, rising: Integers) -> Flags:
    """As `np.isin`, in a third of the time."""
    return rising.take(rising.searchsorted(genes), mode="clip") == genes


def _own_evidence(study: Profiles, child: Integers, parent: Integers) -> float:
    shared, genes = unit_rows(study.genes[parent].sum(axis=0)[None]), study.genes[child]
    rest = unit_rows(genes - genes @ shared.T @ shared)
    total, freedom = rest.sum(axis=0), study.freedom - 1
    alike = np.sort(_without_self(rest @ total, total @ total, squared_norms(rest)))[::-1]
    found = np.arange(1.0, len(child) + 1)
    offered = len(parent) + len(child) - int(among(child, parent).sum())
    return float(_evidence(found, _tail(alike, freedom), offered, freedom)) if freedom > 1 else 0


def _correlations(study: Profiles, members: Flags) -> tuple[Floats, Floats]:
    totals = members.astype(np.float32) @ study.genes
    centres = unit_rows(totals)
    real = centres @ study.genes.T
    module, gene = np.nonzero(members)
    length, own = np.linalg.norm(totals, axis=1)[module], squared_norms(study.genes)[gene]
    real[module, gene] = _without_self(real[module, gene] * length, length**2, own)
    return real, centres @ study.shuffled.T


def _without_self(product: Floats, total_square: Floats, own_square: Floats) -> Floats:
    """A member's product with the unit sum of the others, from its product with the whole sum."""
    others_square = total_square - 2 * product + own_square
    return (product - own_square) / np.sqrt(np.maximum(others_square, 1e-4))


def _above_cuts(values: Floats) -> Floats:
    return np.array([len(row) - np.sort(row).searchsorted(CUTS) for row in values], float)


def _tail(correlation: Floats, freedom: int) -> Floats:
    """The chance that normal noise correlates at least so well; never 0."""
    unexplained = 1 - np.clip(correlation, 0, 1).astype(float) ** 2
    return betainc(max(freedom - 1, 1) / 2, 0.5, unexplained) / 2 + 1e-100


def _evidence(found: Floats, chance: Floats, offered: float, freedom: int) -> Floats:
    """The Poisson log likelihood ratio for an excess of genes, at the best cut of the last axis.

    A few genes that were picked for being alike, in many directions, beat chance with ease. So
    their chance is taken for greater than it is.
    """
    expected = offered * chance ** (1 - SELECTION * freedom / (freedom + found))
    ratio = np.maximum(found / expected, 1)
    return (expected * (ratio * np.log(ratio) - ratio + 1)).max(axis=-1)
