"""What each job's results were made from, kept beside them, so that a copied folder knows too.

Snakemake goes by times, and by notes that stay behind in `.snakemake/`. It misses a file that
was replaced by an older one, and any change of the library's code.
"""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

RESULTS = Path("results")
LIBRARY = Path(__file__).resolve().parents[1]
RECORDS = ".made"
ON_DEMAND = "cluster_once"
OWN_SETTINGS = "settings"


@dataclass(frozen=True)
class Record:
    """recipe: digests of the settings and versions; empty until the job has ended well.

    inputs, code: digests by path. The code's paths start at the library.
    """

    recipe: dict[str, str] = field(default_factory=dict)
    inputs: dict[str, str] = field(default_factory=dict)
    code: dict[str, str] = field(default_factory=dict)
    outputs: list[str] = field(default_factory=list)

    def holds(self, recipe: Mapping[str, str], inputs: Iterable[str]) -> bool:
        """Whether a job with this recipe and these inputs would make the same results."""
        return (
            self.recipe == recipe
            and all(Path(output).exists() for output in self.outputs)
            and all(digest(LIBRARY / name) == was for name, was in self.code.items())
            and sorted(map(digest, set(inputs))) == sorted(self.inputs.values())
        )

    def write(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        (draft := path.with_suffix(".part")).write_text(json.dumps(asdict(self), indent=1))
        draft.replace(path)


def read_record(path: Path) -> Record:
    with suppress(FileNotFoundError):
        return Record(**json.loads(path.read_bytes()))
    return Record()


def record_path(rule: str, wildcards: Mapping[str, str]) -> Path:
    rest = dict(wildcards)
    owner = rest.pop("dataset", None) or rest.pop("joint", "")
    return (
        RESULTS / owner / RECORDS / ".".join([rule, *map(rest.__getitem__, sorted(rest)), "json"])
    )


def source_paths(params: Mapping[str, Any]) -> list[str]:
    """The user's files come as the param `files`: not every path can be a rule's input."""
    return list(params.get("files", {}).values())


def code_name(file: Path) -> str:
    return os.path.relpath(file, LIBRARY)


def recipe_of(params: Mapping[str, Any], versions: Mapping[str, str]) -> dict[str, str]:
    """What jobs have in common stands apart from the rest, so that records can be compared."""
    own = dict(params)
    parts = {f"parameters.{name}": part for name, part in own.pop("parameters", {}).items()}
    parts |= {"seed": own.pop("seed")} if "seed" in own else {}
    parts |= {"versions": versions, OWN_SETTINGS: own}
    return {key: _value_digest(part) for key, part in parts.items()}


def _value_digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:32]


def digest(path: str | Path) -> str:
    """The SHA-256 of a file, or a digest of all the files in a folder. Empty if neither exists."""
    if (path := Path(path)).is_dir():
        files = (file for file in path.rglob("[!.]*") if file.is_file())
        return _value_digest({str(file.relative_to(path)): digest(file) for file in files})
    if not path.exists():
        return ""
    state = path.stat()
    return _file_digest(path, state.st_size, state.st_ctime_ns)


@cache
def _file_digest(path: Path, size: int, changed: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def remove_outdated(changed: Iterable[str]) -> None:
    """Remove whatever was made from an earlier state of these files, and so on downstream."""
    changed = set(changed)
    paths = [*RESULTS.glob(f"{RECORDS}/*.json"), *RESULTS.glob(f"*/{RECORDS}/*.json")]
    records = {path: read_record(path) for path in paths}
    while changed:
        newer, changed = changed, set()
        for path, record in list(records.items()):
            if any(digest(name) != record.inputs[name] for name in newer & record.inputs.keys()):
                remove([*record.outputs, str(path)])
                changed.update(records.pop(path).outputs)


def remove_single_tables(folder: Path, newer: Record) -> None:
    """Remove the tables that were asked for by name under other settings or code than `newer`.

    No later run asks for them again, so they would lie unmarked among the new ones.
    """
    now = newer.code | {key: was for key, was in newer.recipe.items() if key != OWN_SETTINGS}
    for path in folder.glob(f"{ON_DEMAND}.*.json"):
        record = read_record(path)
        if any(now.get(key, was) != was for key, was in (record.recipe | record.code).items()):
            remove([*record.outputs, str(path)])


def remove(paths: Iterable[str]) -> None:
    """Folders go only once they are empty, as a user may have put files there."""
    for path in sorted(map(Path, paths), reverse=True):
        if path.is_dir():
            (path / ".snakemake_timestamp").unlink(missing_ok=True)
        else:
            path.unlink(missing_ok=True)
        for folder in (path, *path.parents[:-3]):
            with suppress(OSError):
                folder.rmdir()
