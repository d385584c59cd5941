from dataclasses import replace

import numpy as np
import pytest
import skfuzzy
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from orogen.methods import alternation, bees, colony
from orogen.methods.fuzzy import FuzzySpace
from orogen.papers.convergence import race, turning_points
from planted import blobs, rng


@given(seed=st.integers(0, 999), mutation=st.booleans(), limit=st.integers(1, 30))
def test_best_objective_never_rises_and_belongs_to_the_best_source(seed, mutation, limit):
    x = blobs(3, 30, 3, seed=seed)[0]
    space = FuzzySpace(x)
    (found,) = colony.search([space], [rng(seed)], 3, 2.0, mutation, 6, 25, limit, [0])
    objectives = found.objectives.tolist()
    assert objectives == sorted(objectives, reverse=True)
    centres = space.restore(found.centres)
    assert objectives[-1] == pytest.approx(
        (1 / (1 / cdist(centres, x, "sqeuclidean")).sum(axis=0)).sum(), rel=1e-3
    )
    assert (centres >= x.min(axis=0) - 1e-5).all()
    assert (centres <= x.max(axis=0) + 1e-5).all()


@given(seed=st.integers(0, 999), cycles=st.integers(1, 60))
def test_distances_that_are_derived_from_the_parents_are_the_true_ones(seed, cycles):
    space = FuzzySpace(blobs(2, 12, bees.WIDE + 1, seed=seed)[0])
    colonies = bees.Colonies([space], [rng(seed)], 2, 1.2, 8)
    for moves in colonies.draw(cycles):
        colonies.cycle(moves, 100, mutation=True)
    centres = colonies.sources.reshape(16, -1)
    assert (centres >= space.points.min(axis=0)).all()
    assert (centres <= space.points.max(axis=0)).all()
    true = cdist(centres, space.points, "sqeuclidean")
    assert colonies.distances.reshape(16, -1) == pytest.approx(true, rel=1e-4)


def test_a_colony_that_gains_only_by_rounding_sends_out_scouts():
    space = FuzzySpace(blobs(2, 30, 2000)[0])
    rngs = [rng(seed) for seed in range(4)]
    searches = colony.search([space] * 4, rngs, 2, 1.05, True, 10, 400, 30, [0] * 4)
    assert sum(search.evaluations[-1] - 10 * (1 + 3 * 400) for search in searches) > 30


def test_moabc_reaches_the_optimum_of_scikit_fuzzy():
    x, labels = blobs(4, 80, 3, noise=0.2)
    optimum = skfuzzy.cmeans(x.T, 4, 2, 1e-9, 1000, init=np.eye(4)[:, labels])[4][-1]
    found = colony.cluster(x, 4, rng(), m=2).details["objective"]
    assert found == pytest.approx(optimum, rel=1e-4)


def test_a_converged_colony_stops_unless_it_is_known_to_fall_short():
    space = FuzzySpace(blobs(2, 30, 1)[0])
    (stopped,), (going,) = (
        colony.search([space], [rng()], 2, 2.0, True, 10, 400, 100, [enough]) for enough in (1e9, 0)
    )
    assert len(stopped.objectives) < len(going.objectives) == 400
    assert stopped.objectives[-1] == pytest.approx(going.objectives[-1], rel=1e-4)


@pytest.mark.parametrize(("lower_by", "stops"), [(1, True), (0.99, False)])
def test_a_colony_above_what_fcm_reaches_runs_all_its_cycles(monkeypatch, lower_by, stops):
    x = blobs(2, 30, 1)[0]
    fcm = alternation.fit(x, 2, rng(), 2)
    better = replace(fcm, objective=lower_by * fcm.objective)
    monkeypatch.setattr(alternation, "fit", lambda *given: better)
    assert (colony.cluster(x, 2, rng(), cycles=400).details["iterations"] < 400) == stops


def test_the_race_gives_each_method_the_same_budget():
    histories = race(blobs(3, 40, 20)[0], 3, rng(), "auto", sources=10, cycles=50, limit=20)
    budget = 10 + 3 * 10 * 50
    assert all(0.97 * budget <= history[-1][0] <= budget for history in histories.values())
    assert len(histories["fcm"]) > 20  # starts


def test_turning_points_keep_the_falls_and_the_end():
    points = turning_points([(1, 9.0), (2, 9.0), (3, 4.0), (4, 4.0), (5, 4.0)])
    assert [point["evaluations"] for point in points] == [1, 3, 5]
