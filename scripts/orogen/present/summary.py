"""A few lines on a dataset or a group, for the terminal: what was read, decided and found."""

import textwrap
from collections.abc import Iterator, Mapping

from orogen.model.findings import Findings
from orogen.model.groups import Groups
from orogen.model.study import Study
from orogen.present.dataset import Dataset
from orogen.present.joint_view import JointView
from orogen.present.records import records
from orogen.present.sentences import behaviour
from orogen.present.wording import listed
from orogen.wording import counted

MODULES_SHOWN = 4
WIDTH = 100


def summary(dataset: Dataset) -> str:
    findings = dataset.findings
    parts = {
        "Read": [_read(findings.study)],
        "Decided": list(_decided(findings)),
        "Found": [*_modules(dataset, "gene module"), _groups(findings.groups)],
    }
    return _laid_out(dataset.name, parts)


def joint_summary(group: JointView) -> str:
    facts, shared = group.joint.facts, counted(group.joint.modules.facts.genes, "gene")
    samples = counted(sum(study.samples for study in facts.datasets.values()), "sample")
    parts = {
        "Read": [f"{listed(facts.datasets)}, which share {shared}, in {samples}."],
        "Found": [*_modules(group.pooled, "joint module"), _preserved(group)],
    }
    return _laid_out(facts.name, parts)


def _laid_out(name: str, parts: Mapping[str, list[str]]) -> str:
    lines = [name]
    for heading, sentences in parts.items():
        for at, sentence in enumerate(sentences):
            margin = f"  {'' if at else heading:9}"
            lines.append(
                textwrap.fill(sentence, WIDTH, initial_indent=margin, subsequent_indent=" " * 13)
            )
    # A name from the user's file must not be able to steer the terminal.
    return "".join(c if c.isprintable() or c == "\n" else " " for c in "\n".join(lines))


def _read(study: Study) -> str:
    read = study.preparation
    return f"{counted(read.rows_read, 'row')} and {counted(read.samples, 'sample')}: {read.source}"


def _decided(findings: Findings) -> Iterator[str]:
    read, roles = findings.study.preparation, findings.study.design.roles
    yield f"Scale: {read.formula}, as {read.transform_reason}."
    if read.normalisation:
        yield read.normalisation
    classes = ", ".join(f"{name} {size}" for name, size in list(roles.classes.items())[:6])
    more = ", and others" * (len(roles.classes) > 6)
    design = {
        "class": roles.class_column and f"{roles.class_column} ({classes}{more})",
        "time": roles.time,
        "paired by": roles.subject,
        "adjusted for": ", ".join(roles.adjust_for),
    }
    if stated := [f"{part} {column}" for part, column in design.items() if column]:
        yield f"Design: {'; '.join(stated)}."
    if libraries := findings.annotation.libraries:
        organism = findings.annotation.facts.organism
        yield f"Terms{f' of {organism}' if organism else ''}: {', '.join(libraries)}."


def _modules(dataset: Dataset, noun: str) -> Iterator[str]:
    findings = dataset.findings
    if reason := findings.study.gene_axis.reason:
        yield reason
        return
    facts, index = findings.modules.facts, dataset.index
    count = counted(len(findings.modules.modules), noun)
    yield f"{count}, with {facts.genes_in_modules:,} of {counted(facts.genes, 'gene')}."
    for shown in dataset.highlights[:MODULES_SHOWN]:
        row = index.modules[shown.module]
        follows = f" that {behaviour(index, shown.module, shown.trait)}" if shown.trait else ""
        yield f"[{shown.module}] {row['name']}: {counted(row['size'], 'gene')}{follows}."


def _preserved(group: JointView) -> str:
    names, shares = list(group.joint.facts.datasets), []
    for name in names:
        held, tested = group.held(name, [other for other in names if other != name])
        shares.append(f"{name} {held:,} of {tested:,}" if tested else f"{name} had none to test")
    others = "the other study" if len(names) == 2 else "every other study"
    return f"Of each study's tested modules, these hold in {others}: {', '.join(shares)}."


def _groups(groups: Groups) -> str:
    chosen = next((row for row in records(groups.groupings) if row["chosen"]), None)
    if chosen is None:
        return groups.facts.reason or "The samples were not grouped."
    follows = f" follow {chosen['follows']}" if chosen["follows"] else ""
    if chosen["separate"]:
        return f"{chosen['M']} separate groups of samples{follows and ', which' + follows}."
    doubt = "too few to tell" if chosen["verdict"] == "too_few" else "no gap was shown"
    cut = f" Cut in {chosen['M']}, they{follows}." if follows else ""
    return f"Separate groups of samples: {doubt}.{cut}"
