"""orogen for a notebook: the functions that the workflow's rules call, one after another."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import pandas as pd
from threadpoolctl import threadpool_limits

from orogen.analysis import Analysis, JointAnalysis
from orogen.errors import InputError, check_files
from orogen.evaluate.gene_list import enrich_list
from orogen.evaluate.groups import group_samples
from orogen.evaluate.joint import analyse_jointly
from orogen.evaluate.modules import describe_modules
from orogen.evaluate.tree import find_tree
from orogen.formats.fetch import local_files
from orogen.model.comparison import CLAIMS, Comparison
from orogen.model.findings import PROVENANCE, Findings
from orogen.model.joint import Joint
from orogen.papers.chosen_tree import chosen_tree
from orogen.prepare.annotation import annotate
from orogen.prepare.catalogue import read_catalogue
from orogen.prepare.provenance import record_provenance
from orogen.prepare.reading import read_measurements
from orogen.prepare.study import prepare_study
from orogen.running.upgrade import is_version1
from orogen.settings import Settings, dataset_name, resolve
from orogen.version1 import read_version1

# The config's sections that may be given beside a dataset's keys.
SECTIONS = ("seed", "downloads", "genes", "parameters")
IN_MEMORY = "data"
ByRole = dict[str, str]


def analyse(data: Any, samples: Any = None, **keys: Any) -> Any:
    """Find the gene modules and sample groups of a study, or the joint modules of several.

    data: a path, a URL, a GEO accession, a DataFrame of genes by samples, or an AnnData. A mapping
        of names to these, or to finished analyses, gives a `JointAnalysis`.
    samples: the sample sheet, as a path or a DataFrame; for several studies, a mapping of those.
    keys: those of a dataset in the config, and `organism`, `seed`, `downloads` and `name`.

    Returns an `Analysis`. No file is written: downloads are kept only if `downloads` has a folder.
    """
    # One thread, as in the workflow's jobs, so that both round alike.
    with threadpool_limits(1):
        if isinstance(data, Mapping):
            return _analyse_several(data, samples, keys)
        return Analysis(_find(data, samples, keys))


def enrich(genes: Iterable[str], background: Iterable[str], **annotation: Any) -> pd.DataFrame:
    """The terms and pathways that `genes` are enriched for, the strongest first.

    background: all the genes that could have been in the list, such as the expressed ones.
    annotation: the keys of the config's `annotation`, such as `organism`, and `downloads`.
    """
    if isinstance(genes, str) or isinstance(background, str):
        raise InputError("`genes` and `background` are lists of ids, not one text.")
    keys = {"downloads": annotation.pop("downloads", {}), "annotation": annotation}
    with _prepared(IN_MEMORY, keys) as (_, dataset, files, _):
        return enrich_list(genes, background, read_catalogue(files, dataset["annotation"]))


def load(folder: str | PathLike[str]) -> Any:
    """Open `results/NAME` of any release, as an `Analysis` or a `JointAnalysis`."""
    folder = Path(folder)
    if (folder / "joint.json").is_file():
        joint = Joint.load(folder)
        beside = (folder.parent / name for name in joint.facts.datasets)
        return JointAnalysis(joint, {own.name: load(own) for own in beside if own.is_dir()})
    if is_version1(folder):
        findings = read_version1(folder)
    elif (folder / PROVENANCE.path).is_file():
        findings = Findings.load(folder)
    else:
        raise InputError(f"{folder} holds no findings. Give one dataset's folder: results/NAME.")
    return Analysis(findings, Comparison.load(folder) if (folder / CLAIMS.path).is_file() else None)


def _find(data: Any, samples: Any, keys: Settings) -> Findings:
    named = {"matrix": data, "samples": samples}
    paths = {
        role: fspath(given) for role, given in named.items() if isinstance(given, str | PathLike)
    }
    keys = keys | paths
    name = keys.pop("name", None) or dataset_name(paths.get("matrix", IN_MEMORY))
    with _prepared(name, keys) as (settings, dataset, files, shown):
        given, source = named | files, shown.get("matrix", type(data).__name__)
        study = prepare_study(
            read_measurements(given["matrix"], given["samples"], dataset, source=source),
            given.get("probes"),
            dataset,
        )
        seed = settings["seed"]
        annotation = annotate(study, read_catalogue(files, dataset["annotation"]))
        provenance = record_provenance(name, files, shown, annotation.facts, dataset, seed)
    chosen = dataset["choose"]["genes"]
    tree = chosen_tree(study, annotation, settings, chosen) if chosen else find_tree(study, seed)
    modules = describe_modules(study, tree, annotation)
    return Findings(study, annotation, modules, group_samples(study, seed), provenance)


def _analyse_several(data: Mapping[str, Any], samples: Any, keys: Settings) -> JointAnalysis:
    if not isinstance(samples := {} if samples is None else samples, Mapping):
        raise InputError("For several studies, `samples` is a mapping from their names to sheets.")
    if len(data) < 2 or not samples.keys() <= data.keys():
        raise InputError("Give two studies or more, under the same names in `data` and `samples`.")
    studies = {
        name: own
        if isinstance(own, Analysis)
        else Analysis(_find(own, samples.get(name), keys | {"name": name}))
        for name, own in data.items()
    }
    findings = {name: study.findings for name, study in studies.items()}
    joint = analyse_jointly(findings, keys.get("seed", 0), keys.get("name", "joint"))
    return JointAnalysis(joint, studies)


@contextmanager
def _prepared(name: str, keys: Settings) -> Iterator[tuple[Settings, Settings, ByRole, ByRole]]:
    """The whole settings, the dataset's, and its files' paths and public names.

    Downloads last only this long, unless a folder was named for them.
    """
    keys = dict(keys)
    config = {section: keys.pop(section) for section in SECTIONS if section in keys}
    if "organism" in keys:
        keys["annotation"] = keys.get("annotation", {}) | {"organism": keys.pop("organism")}
    settings = resolve(config | {"datasets": {name: {"matrix": IN_MEMORY} | keys}})
    dataset = settings["datasets"][name]
    if "matrix" not in keys:
        dataset["matrix"] = None
    with tempfile.TemporaryDirectory() as scratch:
        kept = "folder" in config.get("downloads", {})
        downloads = settings["downloads"] | ({} if kept else {"folder": scratch})
        sources = local_files(name, dataset, downloads)
        check_files(files := {role: source.path for role, source in sources.items()})
        yield settings, dataset, files, {role: source.shown for role, source in sources.items()}
