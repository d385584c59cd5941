import numpy as np
import pytest

from comparing import items_of
from orogen.evaluate.stability import resamples
from orogen.methods import lsda
from orogen.methods.dispatch import fit_reduction
from orogen.papers import resampling
from orogen.papers.recommendation import (
    Candidate,
    candidates,
    reason,
    short_list,
    until_stable,
    verdict,
)
from orogen.papers.sweeps import cluster_once
from planted import blobs, rng


def stability_after_lsda(x):
    """Of the clusters that k-means finds in LSDA's own space, which is where they look best."""
    (fit,) = cluster_once("kmeans", {}, items_of(x), "samples", "lsda", 3, 0).fits
    return resampling.Resampler(x, "samples", {}, 0).stability("kmeans", fit).mean()


def test_lsda_does_not_make_noise_look_stable():
    assert stability_after_lsda(rng().normal(size=(40, 300))) < 0.6
    assert stability_after_lsda(blobs(3, 40, 300, noise=1)[0]) == 1


def test_it_would_if_lsda_were_fitted_only_once(monkeypatch):
    """The control of the test above."""
    x = rng().normal(size=(40, 300))
    once = fit_reduction("lsda", {}, x, np.random.default_rng([0, 3]), n_clusters=3)
    monkeypatch.setattr(resampling, "fit_reduction", lambda *given, **named: once)
    assert stability_after_lsda(x) > 0.75


@pytest.mark.parametrize("axis", ["genes", "samples"])
def test_lsda_is_fitted_anew_to_each_draw_and_to_no_other_item(axis, monkeypatch):
    x, seen, fit = rng().normal(size=(40, 30)), [], lsda.fit
    (stored,) = cluster_once("kmeans", {}, items_of(x), axis, "lsda", 3, 0).fits
    monkeypatch.setattr(lsda, "fit", lambda rows, *a, **k: seen.append(rows) or fit(rows, *a, **k))
    resampler = resampling.Resampler(x, axis, {}, 0)
    resampler.stability("kmeans", stored)
    np.testing.assert_array_equal(seen, [x[rows] for rows in resampler.draws], strict=True)


def entry(count, terms, steady, method="a", silhouette=0.1):
    return Candidate("none", method, count, terms, silhouette), steady


def by_the_rule(entries, separate_at=()):
    """Each entry has the stability that resampling would find."""
    pool = dict(entries)
    tried = until_stable(short_list([*pool], separate_at), lambda c: {1: pool[c]})
    chosen = max(tried, key=lambda c: c.stability)
    return chosen.M, reason(chosen, [*pool], chosen.M in separate_at)


def test_the_rule():
    pool = [entry(2, 10, 0.99), entry(4, 50, 0.9), entry(6, 40, 0.8), entry(8, 90, 0.5)]
    assert by_the_rule(pool) == (4, "most_terms")
    assert by_the_rule(pool, [2, 6]) == (6, "separate_groups")
    assert by_the_rule([entry(c.M, None, steady) for c, steady in pool]) == (6, "finest_stable")
    assert by_the_rule([entry(2, 5, 0.4), entry(3, 1, 0.6)]) == (3, "most_stable")


def test_no_m_is_called_the_clearest_or_the_finest_where_only_one_was_tried():
    pool = [entry(3, None, 0.9), entry(3, None, 0.9, "b")]
    assert by_the_rule(pool, [3]) == by_the_rule(pool) == (3, "best_silhouette")
    assert by_the_rule(pool[:1], [3]) == (3, "only_candidate")


@pytest.mark.parametrize("signal", [True, False, None])
def test_signal_changes_no_verdict_of_separate_or_too_few(signal):
    assert verdict("separate", signal) == "separate_groups"
    assert verdict("too_few", signal) == "too_few_to_tell"


def test_the_short_list_has_the_two_with_most_terms_and_the_tightest():
    pool = [entry(3, 9 - n, None, name, 0.1 + (name == "d"))[0] for n, name in enumerate("abcd")]
    assert [c.method for c in short_list(pool, [])] == ["a", "b", "d"]
    assert [c.method for c in short_list(pool, [3])] == ["d", "a", "b"]


def test_resampling_stops_at_the_first_stable_clustering():
    pool = [entry(3, 9, None, name)[0] for name in "abc"]
    tried = until_stable(pool, lambda c: {1: {"a": 0.3, "b": 0.9, "c": 1}[c.method]})
    assert [(c.method, c.stable_on_average) for c in tried] == [("a", False), ("b", True)]


def test_a_genome_is_resampled_at_the_same_share_as_a_small_set():
    """A smaller share would call large sets unstable, and so favour a small M."""
    assert [len(resamples(n, rng())[0]) for n in (100, 25_000)] == [80, 20_000]


def test_failed_runs_and_random_centres_are_picked_only_on_request():
    statuses = {"fcm": "collapsed", "moabc": "one_cluster", "random": "ok", "som": "ok"}
    rows = [
        {"reduction": "none", "method": method, "M": 3, "silhouette": 0.2, "status": status}
        for method, status in statuses.items()
    ]
    assert [c.method for c in candidates(rows, {})] == ["som"]
    assert [c.method for c in candidates(rows[:3], {})] == ["fcm"]
    assert [c.method for c in candidates(rows, {"method": "random", "clusters": 3})] == ["random"]
