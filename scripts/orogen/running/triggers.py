"""Tells Snakemake which results are stale, through a file that is either new or very old."""

import json
import os
import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from orogen.running.records import read_record, recipe_of, record_path, source_paths
from orogen.versions import numeric_versions

TRIGGERS = Path(".snakemake/orogen")


def trigger(
    rule: str, wildcards: Mapping[str, str], params: Mapping[str, Any], inputs: Iterable[str]
) -> str:
    """The file, brought up to date. It also tells the job where its record goes."""
    record, versions = record_path(rule, wildcards), numeric_versions()
    fresh = read_record(record).holds(recipe_of(params, versions), [*inputs, *source_paths(params)])
    # In a folder of its own, as Snakemake overlooks new files in one that it has listed.
    path = TRIGGERS / record.with_suffix("") / "trigger"
    if not (fresh and path.exists()):
        path.parent.mkdir(parents=True, exist_ok=True)
        # Snakemake passes over a newer file whose content it has seen before.
        content = {"record": str(record), "versions": versions, "asked": time.time_ns()}
        (draft := path.with_suffix(f".{os.getpid()}")).write_text(json.dumps(content))
        draft.replace(path)
    if fresh:
        os.utime(path, (0, 0))
    return str(path)
