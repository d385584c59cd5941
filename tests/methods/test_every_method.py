"""What holds for each method in the registry."""

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from orogen.methods.clustering import Task
from orogen.methods.dispatch import generator, run_method, run_tasks
from orogen.methods.registry import METHODS
from planted import blobs, rng

TAKE_M = [name for name, method in METHODS.items() if not method.chooses_count]
QUICK = {"abc": {"cycles": 400}, "moabc": {"cycles": 400}, "som": {"steps": 3000}}


def run(name, x, count, seed=0):
    return run_method(name, QUICK, x, count, generator(seed))


@pytest.mark.parametrize("name", sorted(set(TAKE_M) - {"random"}))
def test_recovers_planted_clusters(name):
    x, labels = blobs(4, 200, 6, noise=0.05)
    assert adjusted_rand_score(labels, run(name, x + 10, 4).labels) == 1


@pytest.mark.parametrize("name", METHODS)
def test_is_repeatable_and_leaves_its_input_alone(name):
    x = blobs(3, 60, 5, noise=1)[0]
    x.flags.writeable = False
    assert run(name, x, 3).labels.tolist() == run(name, x, 3).labels.tolist()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", TAKE_M)
@pytest.mark.parametrize("shape", [(3, 1), (3, 50), (12, 1)])
def test_tiny_inputs(name, shape):
    result = run(name, rng().normal(size=shape), 3)
    assert set(result.labels) <= {0, 1, 2}
    assert np.isfinite(result.centres).all()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", TAKE_M)
def test_identical_items_are_never_called_three_clusters(name):
    assert run(name, np.ones((9, 4)), 3).status in ("one_cluster", "collapsed")


def test_random_centres_are_items_and_their_draws_differ():
    x = blobs()[0]
    result = run_method("random", {"random": {"draws": 3}}, x, 5, rng())
    assert all((centre == x).all(axis=1).any() for centre in result.centres)
    assert len({tuple(labels) for labels in (result.labels, *result.replicates)}) == 3


@pytest.mark.parametrize("name", [name for name in METHODS if METHODS[name].shares_work])
def test_tasks_that_share_their_work_give_just_what_each_gives_alone(name):
    few, other, wide = (blobs(4, 40, d, 1, seed)[0] for seed, d in enumerate((3, 3, 30)))
    asked = [(few, 5), (other, 3), (few, 3), (wide, 3), (few, 2), (wide, 6), (other, 5)]
    asked += [(blobs(2, 12, 300, 1, seed)[0], 2) for seed in (0, 1)]
    quick = {"abc": {"cycles": 150}, "moabc": {"cycles": 200}, "som": {"steps": 400}}
    tasks = [Task(x, count, generator(at)) for at, (x, count) in enumerate(asked)]
    for at, (together, _) in enumerate(run_tasks(name, quick, tasks)):
        alone = run_method(name, quick, *asked[at], generator(at))
        np.testing.assert_equal(vars(together), vars(alone))


@pytest.mark.parametrize("name", ["kmeans", "fcm", "fpcm"])
def test_wide_data_gives_the_same_in_its_own_span(name, monkeypatch):
    x = blobs(3, 20, 200, noise=2)[0] + 5
    rotated = run(name, x, 3)
    for module in ("kmeans", "alternation"):
        monkeypatch.setattr(f"orogen.methods.{module}.own_span", lambda x: None)
    plain = run(name, x, 3)
    assert adjusted_rand_score(rotated.labels, plain.labels) == 1
    centres = (each.centres[each.labels] for each in (rotated, plain))
    np.testing.assert_allclose(*centres, atol=1e-2)
    assert rotated.details["objective"] == pytest.approx(plain.details["objective"], rel=1e-4)
