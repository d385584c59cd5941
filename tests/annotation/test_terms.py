import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from annotation.files import members_of
from orogen.errors import InputError
from orogen.evaluate import terms
from orogen.evaluate.folding import leaders
from orogen.evaluate.gene_list import enrich_list
from orogen.evaluate.terms import term_table
from orogen.model.modules import ENRICHMENT
from orogen.prepare.annotation import annotate_ids

REPLICATION = "MCM2 MCM3 MCM4 MCM5 MCM6 MCM7 CDC6 CDC45 GINS1 GINS2 PCNA POLA1".split()  # noqa: SIM905
RIBOSOME = [f"RPL{n}" for n in (3, 4, 5, 6, 7, 8, 9, 11, 12)]
OTHERS = [f"{family}{n}" for family in ("KRT", "SOX", "WNT", "MYH", "FGF") for n in range(1, 16)]
BACKGROUND = REPLICATION + RIBOSOME + OTHERS


@pytest.fixture(scope="module")
def annotation(human):
    return annotate_ids(BACKGROUND, human)


def test_the_table_equals_scipy_in_every_library(annotation, monkeypatch):
    monkeypatch.setattr(terms, "BATCH", 2)
    sets = {"2": RIBOSOME, "empty": [], "1": REPLICATION + OTHERS[:3], "1.1": REPLICATION[:6]}
    table = term_table({name: np.array(ids, str) for name, ids in sets.items()}, annotation)
    expected = {}
    for title, library in annotation.libraries.items():
        members = [set(library.genes[column == 1]) for column in library.incidence.toarray().T]
        for name, ids in sets.items():
            own = set(ids) & set(library.genes)
            hits = np.array([len(own & genes) for genes in members])
            p = stats.hypergeom.sf(hits - 1, len(library.genes), [*map(len, members)], len(own))
            q = stats.false_discovery_control(p)
            for at in np.flatnonzero((q < 0.05) & (hits >= 3)):
                genes = ",".join(sorted(own & members[at]))
                expected[name, title, library.terms[at], genes] = pytest.approx(q[at], rel=1e-9)
    assert table.set_index(["module", "library", "term", "genes"])["q"].to_dict() == expected
    assert set(table["library"]) == {"GO process", "GO function", "GO component", "Reactome"}
    assert table["module"].unique().tolist() == ["2", "1", "1.1"]
    assert table.groupby("module")["p"].is_monotonic_increasing.all()
    kept = table[table["folded_into"] == ""].set_index(["module", "library", "term"]).index
    folded = table[table["folded_into"] != ""].set_index(["module", "library", "folded_into"]).index
    assert 0 < len(folded) == folded.isin(kept).sum()


def test_no_sets_give_an_empty_table(annotation):
    assert term_table({}, annotation).equals(ENRICHMENT.frame())


def test_any_list_can_be_tested(human, annotation):
    table = enrich_list([gene.lower() for gene in RIBOSOME], map(str.lower, BACKGROUND), human)
    row = table.set_index("name").loc["cytoplasmic translation"]
    assert row["genes"].split(",") == members_of(annotation)["cytoplasmic translation"]
    assert row["count"] == len(RIBOSOME)
    with pytest.raises(InputError, match="background lacks 'TP53'"):
        enrich_list(["TP53"], BACKGROUND, human)


@given(st.lists(st.sets(st.sampled_from([0, 1, 2, 7, 8, 63, 64, 69]), min_size=1), max_size=12))
def test_a_term_folds_into_the_first_kept_one_with_half_its_genes(sets):
    hits, expected = np.zeros((len(sets), 70), bool), []
    for at, genes in enumerate(sets):
        hits[at, list(genes)] = True
        kept = [(k, sets[k]) for k, leader in enumerate(expected) if leader < 0]
        alike = (k for k, other in kept if len(genes & other) / len(genes | other) >= 0.5)
        expected.append(next(alike, -1))
    assert leaders(hits).tolist() == expected
