"""Records where a dataset's files came from, and which software computed its results."""

from collections.abc import Iterator, Mapping

from orogen.formats.sources import DATA, RECEIPT, files_in_force, received
from orogen.model.annotation import AnnotationFacts
from orogen.model.findings import Input, Provenance
from orogen.running.records import digest
from orogen.settings import Settings, without_paths
from orogen.versions import all_versions


def record_provenance(
    name: str,
    files: Mapping[str, str],
    shown: Mapping[str, str],
    annotation: AnnotationFacts,
    dataset: Settings,
    seed: int,
) -> Provenance:
    """`files` has a path or a receipt by role, and `shown` the name that it may be published by."""
    inputs = [
        found
        for role, path in files_in_force(files).items()
        for found in _inputs(role, path, shown[role])
        if role in DATA or found.role in annotation.files_used
    ]
    return Provenance(name, inputs, all_versions(), without_paths(dataset), seed)


def _inputs(role: str, path: str, shown: str) -> Iterator[Input]:
    if path.endswith(RECEIPT):
        for part, file in received(path).items():
            yield Input(part, file["source"], file["sha256"], file["retrieved"])
    else:
        yield Input(role, shown, digest(path))
