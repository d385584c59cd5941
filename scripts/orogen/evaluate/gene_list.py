"""The enriched terms of a list of genes that comes from no study."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from orogen.errors import InputError
from orogen.evaluate.terms import term_table
from orogen.prepare.annotation import annotate_ids
from orogen.prepare.catalogue import Catalogue
from orogen.wording import examples


def enrich_list(
    genes: Iterable[str], background: Iterable[str], catalogue: Catalogue
) -> pd.DataFrame:
    """The enriched terms of one list, against the genes that could have been in it."""
    listed, possible = ({str(gene).strip() for gene in given} for given in (genes, background))
    if outside := sorted(listed - possible):
        raise InputError(
            f"The background lacks {examples(outside)}. It must hold all the genes that could "
            "have been in the list, under the same ids."
        )
    annotation = annotate_ids(possible, catalogue)
    return term_table({"": np.array(sorted(listed), str)}, annotation).drop(columns="module")
