"""Bee colonies on several matrices of one shape, advancing in one array.

Each colony draws from its own generator and no sum crosses colonies, so each goes exactly as it
would alone. Source s of colony c has the number c * size + s.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from orogen.arrays import Flags, Floats, Integers
from orogen.methods.fuzzy import LOWEST_DISTANCE, OVER_CLUSTERS, FuzzySpace, closed_form
from orogen.methods.geometry import at_least, squared_norms

CACHED_CELLS = 2**16
# Beyond so many features, a product over all of them would be most of a cycle.
WIDE = 200
# A smaller gain there is rounding. Counted as a success, it would keep the scouts at home.
ROUNDING = 2 * float(np.finfo(np.float32).eps)


class Moves(NamedTuple):
    """The random choices of one phase, for each bee. `others` are steps to another source."""

    centres: Integers
    features: Integers
    others: Integers
    sizes: Floats
    picks: Floats


class Colonies:
    """sources: (M, sources, features). distances: (M, sources, items). best: one per colony."""

    def __init__(
        self,
        spaces: Sequence[FuzzySpace],
        rngs: Sequence[np.random.Generator],
        n_clusters: int,
        m: float,
        size: int,
    ) -> None:
        self.spaces, self.rngs, self.m, self.size = list(spaces), list(rngs), m, size
        self.columns = np.array([space.points.T for space in spaces], order="C")
        self.low, self.high = self.columns.min(axis=2), self.columns.max(axis=2)
        self.norms = np.stack([squared_norms(space.points) for space in spaces])
        self.units = np.array([space.scale**2 for space in spaces])
        count, features, items = self.columns.shape
        self.wide = features > WIDE
        self.sources = np.empty((n_clusters, count * size, features), np.float32)
        self.distances = np.empty((n_clusters, count * size, items), np.float32)
        self.costs, self.failures = np.empty(count * size), np.zeros(count * size, int)
        self.best = np.empty((count, n_clusters, features), np.float32)
        self.best_costs, self.evaluations = np.full(count, np.inf), np.zeros(count, int)
        self.trials = np.empty((count, size, features), np.float32)
        self.spare = np.empty_like(self.trials[: max(1, CACHED_CELLS // (size * features))])
        self._number()
        self._scout(self.everyone)

    def draw(self, cycles: int) -> list[list[Moves]]:
        """The three phases' moves for so many cycles."""
        chances = np.concatenate([rng.random((5, cycles, 3, self.size)) for rng in self.rngs], -1)
        limits = len(self.sources), self.sources.shape[2], self.size - 1
        whole = [(chance * top).astype(int) for chance, top in zip(chances, limits, strict=False)]
        parts = whole[0], whole[1], whole[2] + 1, chances[3].astype(np.float32), chances[4]
        return [[*map(Moves, *cycle)] for cycle in zip(*parts, strict=True)]

    def cycle(self, moves: Sequence[Moves], limit: int, mutation: bool) -> None:
        employed, onlookers, mutants = moves
        self._explore(self.everyone, employed)
        fitness = (1 / (1 + self._by_colony(self.costs) * self.units[:, None])).cumsum(axis=1)
        picks = self._by_colony(onlookers.picks) * fitness[:, -1:]
        self._explore(self.first + (fitness[:, None] < picks[..., None]).sum(2).ravel(), onlookers)
        if mutation:
            self._mutate(mutants)
        self.evaluations += (2 + mutation) * self.size
        self._remember_best()
        tired = self.starts + self._by_colony(self.failures).argmax(axis=1)
        if len(tired := tired[self.failures[tired] > limit]):
            self._scout(tired)

    def remeasure(self) -> None:
        """Clear the rounding errors that distances gather when they are derived from others."""
        for start, space in zip(self.starts, self.spaces, strict=True):
            own = slice(start, start + self.size)
            self.distances[:, own] = space.distances(self.sources[:, own])
        self.costs = self._score(self.distances)

    def keep(self, colonies: Flags) -> None:
        self.spaces = [space for space, kept in zip(self.spaces, colonies, strict=True) if kept]
        self.rngs = [rng for rng, kept in zip(self.rngs, colonies, strict=True) if kept]
        for name in ("columns", "low", "high", "norms", "units", "best", "best_costs"):
            setattr(self, name, getattr(self, name)[colonies])
        self.evaluations, sources = self.evaluations[colonies], colonies[self.colony]
        self.sources = self.sources.compress(sources, axis=1)
        self.distances = self.distances.compress(sources, axis=1)
        self.costs, self.failures = self.costs[sources], self.failures[sources]
        self._number()

    def _number(self) -> None:
        self.everyone = np.arange(len(self.costs))
        self.colony, self.starts = self.everyone // self.size, self.everyone[:: self.size]
        self.first = self.starts[self.colony]

    def _by_colony(self, values: NDArray[Any]) -> NDArray[Any]:
        return values.reshape(-1, self.size)

    def _other(self, sources: Integers, steps: Integers) -> Integers:
        return self.first + (sources + steps) % self.size

    def _scout(self, sources: Integers) -> None:
        for source, colony in zip(sources.tolist(), self.colony[sources].tolist(), strict=True):
            low, high = self.low[colony], self.high[colony]
            centres = low + (high - low) * self.rngs[colony].random(self.best.shape[1:], np.float32)
            self.sources[:, source] = centres
            self.distances[:, source] = self.spaces[colony].distances(centres)
            self.evaluations[colony] += 1
        self.costs[sources] = self._score(self.distances.take(sources, axis=1))
        self.failures[sources] = 0
        self._remember_best()

    def _explore(self, sources: Integers, moves: Moves) -> None:
        """z + phi * (z - other), on one coordinate. The distances change by that one's term."""
        centres, features, colony = moves.centres, moves.features, self.colony
        z = self.sources[centres, sources, features]
        other = self.sources[centres, self._other(sources, moves.others), features]
        moved = np.maximum(z + (2 * moves.sizes - 1) * (z - other), self.low[colony, features])
        np.minimum(moved, self.high[colony, features], out=moved)
        distances = self.columns[colony, features]
        distances -= ((moved + z) / 2)[:, None]
        distances *= (2 * (z - moved))[:, None]
        distances += self.distances[centres, sources]
        bees = self._offer(sources, centres, distances)
        self.sources[centres[bees], sources[bees], features[bees]] = moved[bees]

    def _mutate(self, moves: Moves) -> None:
        """best + F * (r1 - r2), on one centre. On all, every source soon copies the best."""
        centres, one = moves.centres, self.first + self._by_colony(moves.picks).argsort().ravel()
        leaders = self.starts + self._by_colony(self.costs).argmin(axis=1)
        sources = [one, self._other(one, moves.others), leaders[self.colony]]
        parents = (centres * len(centres) + sources).reshape(3, -1, self.size)
        sizes = self._by_colony(moves.sizes)[..., None]
        trials, squares, clipped = self._mutants(parents, sizes)
        if self.wide:
            products = self._blended_products(parents, sizes)
            for colony in np.flatnonzero(clipped):
                products[colony] = trials[colony] @ self.columns[colony]
        else:
            products = trials @ self.columns
        distances = squares[..., None] - 2 * products + self.norms[:, None]
        bees = self._offer(self.everyone, centres, distances.reshape(len(centres), -1))
        self.sources[centres[bees], bees] = trials.reshape(len(centres), -1)[bees]

    def _mutants(self, parents: Integers, sizes: Floats) -> tuple[Floats, Floats, Flags]:
        """Each bee's centre and its squared norm, and the colonies in which any had to be clipped.

        parents: (3, colonies, size), r1, r2 and best among all centres.
        """
        centres, (r1, r2, best) = self.sources.reshape(-1, self.sources.shape[2]), parents
        trials = self.trials[: len(best)]
        squares, clipped = np.empty(best.shape, np.float32), np.empty(len(best), bool)
        # A few colonies at a time, whose trials stay in the cache through all these steps.
        for start in range(0, len(trials), len(self.spare)):
            part = slice(start, start + len(self.spare))
            trial = centres.take(r1[part], axis=0, out=trials[part], mode="clip")
            spare = self.spare[: len(trial)]
            trial -= centres.take(r2[part], axis=0, out=spare, mode="clip")
            trial *= sizes[part]
            trial += centres.take(best[part], axis=0, out=spare, mode="clip")
            low, high = self.low[part, None], self.high[part, None]
            beyond = (trial.min(1, keepdims=True) < low) | (trial.max(1, keepdims=True) > high)
            clipped[part] = beyond.any(axis=(1, 2))
            if clipped[part].any():
                np.minimum(np.maximum(trial, low, out=trial), high, out=trial)
            np.vecdot(trial, trial, out=squares[part])
        return trials, squares, clipped

    def _blended_products(self, parents: Integers, sizes: Floats) -> Floats:
        """An unclipped mutant's products with the items, which are the same blend of its parents'.

        They have a mean of 0, since the items are centred.
        """
        r1, r2, best = self.distances.reshape(-1, self.distances.shape[2])[parents]
        products = (self.norms[:, None] - best - sizes * (r1 - r2)) / 2
        return products - products.mean(axis=2, keepdims=True)

    def _offer(self, sources: Integers, centres: Integers, distances: Floats) -> Integers:
        """The bees whose centre, with these distances, is their source's best gain."""
        tried = self.distances.take(sources, axis=1)
        tried[centres, self.everyone] = at_least(distances, LOWEST_DISTANCE)
        costs = self._score(tried)
        self.failures += np.bincount(sources, minlength=len(sources))
        bees = np.flatnonzero(costs < self.costs[sources] * (1 - ROUNDING * self.wide))
        if sources is not self.everyone:
            bees = bees[costs[bees].argsort(kind="stable")]
            bees = bees[np.unique(sources[bees], return_index=True)[1]]
        improved = sources[bees]
        self.distances[centres[bees], improved] = distances[bees]
        self.costs[improved], self.failures[improved] = costs[bees], 0
        return bees

    def _score(self, distances: Floats) -> Floats:
        return closed_form(distances.transpose(1, 0, 2), self.m, OVER_CLUSTERS)

    def _remember_best(self) -> None:
        leaders = self.starts + self._by_colony(self.costs).argmin(axis=1)
        better = self.costs[leaders] < self.best_costs
        self.best[better] = self.sources[:, leaders[better]].transpose(1, 0, 2)
        self.best_costs[better] = self.costs[leaders[better]]
