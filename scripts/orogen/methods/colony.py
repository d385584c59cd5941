"""Artificial bee colony search of FCM's objective: plain ABC, and MoABC with its mutation.

No FCM step ever moves a source, so the result is the colony's own.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from orogen.arrays import Floats, Integers
from orogen.methods import alternation
from orogen.methods.bees import Colonies
from orogen.methods.clustering import Clustering, Task, in_groups
from orogen.methods.fuzzy import FuzzySpace

# A colony has converged when its best objective fell by less than GAIN in PATIENCE cycles.
GAIN, PATIENCE, CHECK_EVERY = 1e-5, 100, 25
# It may then still sit in a local optimum, from which scouts can free it much later. So it stops
# only if it is also this near to the objective that FCM reaches.
NEAR_FCM = 1e-3
BATCH_CELLS = 2**21


@dataclass(frozen=True)
class Search:
    """The best centres in the FuzzySpace, and the effort and best objective after each cycle."""

    centres: Floats
    evaluations: Integers
    objectives: Floats


def search(
    spaces: Sequence[FuzzySpace],
    rngs: Sequence[np.random.Generator],
    n_clusters: int,
    m: float,
    mutation: bool,
    sources: int,
    cycles: int,
    limit: int,
    enough: Sequence[float],
) -> list[Search]:
    """One colony on each of the spaces, which have one shape.

    A colony stops early once it has converged, if its objective is then down to its `enough`.
    """
    colonies, running = Colonies(spaces, rngs, n_clusters, m, sources), np.arange(len(spaces))
    spent, objectives = np.zeros((cycles, len(spaces)), int), np.zeros((cycles, len(spaces)))
    searches, done = {}, 0
    while len(running):
        if colonies.wide:
            colonies.remeasure()
        for moves in colonies.draw(min(CHECK_EVERY, cycles - done)):
            colonies.cycle(moves, limit, mutation)
            spent[done, running] = colonies.evaluations
            objectives[done, running] = colonies.best_costs * colonies.units
            done += 1
        going = np.full(len(running), done < cycles)
        if done > PATIENCE:
            now, before = objectives[done - 1, running], objectives[done - 1 - PATIENCE, running]
            going &= (now < before * (1 - GAIN)) | (now > np.take(enough, running) * (1 + GAIN))
        if not going.all():
            for at, best in zip(running[~going], colonies.best[~going], strict=True):
                searches[at] = Search(best, spent[:done, at], objectives[:done, at])
            colonies.keep(going)
            running = running[going]
    return [searches[at] for at in sorted(searches)]


def cluster(
    x: Floats,
    n_clusters: int,
    rng: np.random.Generator,
    mutation: bool = True,
    m: alternation.Fuzzifier = "auto",
    sources: int = 20,
    cycles: int = 1000,
    limit: int = 100,
) -> Clustering:
    return cluster_many([Task(x, n_clusters, rng)], mutation, m, sources, cycles, limit)[0]


def cluster_many(
    tasks: Sequence[Task],
    mutation: bool = True,
    m: alternation.Fuzzifier = "auto",
    sources: int = 20,
    cycles: int = 1000,
    limit: int = 100,
) -> list[Clustering]:
    def solve(alike: list[tuple[Task, alternation.FuzzyFit]]) -> list[Clustering]:
        (x, count, _), used = alike[0][0], alike[0][1].m
        step = max(1, BATCH_CELLS // (x.size + sources * count * sum(x.shape)))
        results = []
        for start in range(0, len(alike), step):
            batch = alike[start : start + step]
            spaces, rngs = [FuzzySpace(t.x) for t, _ in batch], [t.rng for t, _ in batch]
            enough = [fcm.objective * (1 + NEAR_FCM) for _, fcm in batch]
            searches = search(spaces, rngs, count, used, mutation, sources, cycles, limit, enough)
            results += [_result(*pair, used) for pair in zip(spaces, searches, strict=True)]
        return results

    # For "auto", FCM also finds an m that does not collapse, so both minimise one objective.
    prepared = [(task, alternation.fit(*task, m)) for task in tasks]
    return in_groups(prepared, lambda p: (p[0].x.shape, p[0].n_clusters, p[1].m), solve)


def _result(space: FuzzySpace, found: Search, m: float) -> Clustering:
    fit = alternation.converge(space, found.centres, m, None, max_iterations=0)
    return replace(fit, iterations=len(found.objectives), converged=True).hardened()
