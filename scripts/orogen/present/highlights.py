"""Chooses the few modules that the summary describes."""

import math
from dataclasses import dataclass

from orogen.present.module_index import ModuleIndex

MOST_SHOWN, MOST_PATTERNS = 8, 6
SHARED_GENES = 0.5
# More genes than this are hard to follow up, and would keep every finer module out.
LARGEST_SHOWN = 700
# What a module loses of its weight for having the very profile of one already shown.
SAME_PROFILE = 0.5
# The weight of a module of which the design explains nothing. All of it explained adds 1.
UNEXPLAINED = 0.1


@dataclass(frozen=True)
class Highlight:
    """trait: of the main columns that the module follows, the one that explains it best."""

    module: str
    trait: str | None


@dataclass
class Candidate:
    highlight: Highlight
    pattern: tuple[str, object] | None
    weight: float
    likeness: float = 0


def highlights(index: ModuleIndex, most: int = MOST_SHOWN) -> list[Highlight]:
    """The best module of each way of following the design, then the best of all others.

    None repeats the genes or the naming term of another. Those that follow the design come first.
    """
    traits = main_traits(index)
    left = [_candidate(index, module, traits) for module in index.modules]
    picked: list[Highlight] = []
    patterns: set[tuple[str, object] | None] = {None}

    def priority(each: Candidate) -> tuple[bool, bool, float]:
        new = each.pattern not in patterns and len(patterns) <= MOST_PATTERNS
        small = index.modules[each.highlight.module]["size"] <= LARGEST_SHOWN
        return new, small, each.weight * (1 - SAME_PROFILE * each.likeness**2)

    while left and len(picked) < most:
        best = max(left, key=priority)
        picked.append(best.highlight)
        patterns.add(best.pattern)
        module = best.highlight.module
        repeats, profile = _repeats(index, module), index.eigengene(module)
        left = [each for each in left if each.highlight.module not in repeats]
        for each in left:
            correlation = float(index.eigengene(each.highlight.module) @ profile) / len(profile)
            each.likeness = max(each.likeness, correlation)
    return sorted(picked, key=lambda highlight: highlight.trait is None)


def by_peak(index: ModuleIndex, picked: list[Highlight]) -> list[Highlight]:
    """Without a time course there are no peaks, and the order stays."""
    return sorted(picked, key=lambda each: index.modules[each.module]["peak"] or 0)


def main_traits(index: ModuleIndex) -> list[str]:
    """The class and the time or, if there are neither, every column that is no nuisance."""
    roles, tested = index.design.roles, [track.name for track in index.tested]
    main = [name for name in tested if name in (roles.class_column, roles.time)]
    technical = [trait.name for trait in roles.traits if trait.nuisance == "technical"]
    return main or [name for name in tested if name not in (roles.subject, *technical)]


def _candidate(index: ModuleIndex, module: str, traits: list[str]) -> Candidate:
    row = index.modules[module]
    terms = index.leading_terms(module, 1) if row["term"] else []
    evidence = -math.log10(max(terms[0]["q"], 1e-300)) if terms else 0
    weight = math.log(row["size"]) * (row["coherence"] or 0) * index.spreads[module]
    weight *= 1 + math.log1p(evidence)
    weight *= 1 if row["stability"] is None else row["stability"]
    shares = {trait: index.share(module, trait) for trait in traits if index.follows(module, trait)}
    weight *= UNEXPLAINED + max([_untested_share(index, module), *shares.values()]) ** 2
    if not shares:
        return Candidate(Highlight(module, None), None, weight)
    trait = max(shares, key=lambda trait: shares[trait])
    direction = index.sign(module, trait) or (index.test(module, trait) or {})["direction"]
    return Candidate(Highlight(module, trait), (trait, direction), weight)


def _untested_share(index: ModuleIndex, module: str) -> float:
    """What stands in for the share that the design explains, where no test can tell.

    That is the sample groups' share, or in a time course without replicates its smoothness.
    """
    if index.groups:
        return index.share(module, index.groups.name)
    if not index.times or index.replicated:
        return 0
    means = index.means(module, index.times).to_numpy()
    return max(0, float(means[1:] @ means[:-1] / (means @ means)))


def _repeats(index: ModuleIndex, module: str) -> set[str]:
    """The modules that would tell the same story as this one, itself among them."""
    row, shared = index.modules[module], index.shared_genes(module)
    return {
        name
        for name, other in index.modules.items()
        if shared[name] >= SHARED_GENES * min(row["size"], other["size"])
        or (row["term"] and other["term"] == row["term"])
    }
