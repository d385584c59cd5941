"""Runs a script's `main` as a Snakemake job, and records what its results were made from."""

import gc
import inspect
import json
import logging
import os
import resource
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

import numpy

# Snakemake puts this folder last on the path, behind any other installed version of the library.
sys.path.insert(0, str(Path(__file__).parent))

from orogen.errors import InputError, check_files
from orogen.running import records
from orogen.running.lazy import imported_on_use
from orogen.running.messages import MESSAGES, NO_SPACE, full_disk
from orogen.running.upgrade import set_aside

Main = Callable[..., Iterable[str | Path] | None]
# Sweeps over the objects that imports create would take a fifth of a small job's time.
gc.set_threshold(2_000_000)
# SciPy touches these as it loads, which takes a tenth of a small job's time. Few jobs use them.
for unused in ("f2py", "testing"):
    setattr(numpy, unused, imported_on_use(f"numpy.{unused}"))


def run(main: Main, snakemake: Any) -> None:
    """Call `main` with those of the rule's wildcards, inputs, outputs and params that it names.

    `main` returns the files that it wrote. All output goes to the rule's log. An `InputError`, or
    a warning on an `orogen` logger, also reaches the user's terminal.
    """
    logger = _logger(snakemake.wildcards)
    try:
        with (
            Path(snakemake.log[0]).open("w", encoding="utf-8", buffering=1) as log,
            redirect_stdout(log),
            redirect_stderr(log),
        ):
            logger.addHandler(logging.StreamHandler(log))
            _run_logged(main, snakemake, logger)
    except OSError as error:
        # The file of messages is on that disk too, so room is made for this one.
        records.remove([*snakemake.output, snakemake.log[0]])
        logger.error("%s", full_disk() if error.errno in NO_SPACE else error)
        sys.exit(1)
    os._exit(0)  # all files are closed, and unloading every module would only cost time


def _run_logged(main: Main, snakemake: Any, logger: logging.Logger) -> None:
    started = time.process_time()
    try:
        _run_recorded(main, snakemake)
    except InputError as error:
        logger.error("%s", error)
        sys.exit(1)
    except Exception as error:
        if isinstance(error, OSError) and error.errno in NO_SPACE:
            raise
        logger.info("unexpected failure", exc_info=True)
        logger.error("rule %s failed unexpectedly; see %s", snakemake.rule, snakemake.log[0])
        sys.exit(1)
    spent, peak = time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    logger.info("done in %.2f CPU seconds (%.2f to start) and %d MB", spent, started, megabytes)


def _run_recorded(main: Main, snakemake: Any) -> None:
    params = dict(snakemake.params.items())
    check_files(params.get("files", {}))
    if "stale" not in snakemake.input.keys():  # noqa: SIM118 (a list with names, not a dict)
        _call(main, snakemake)
        return
    asked = json.loads(Path(snakemake.input.stale).read_bytes())
    path = Path(asked["record"])
    if kept := set_aside(path.parents[1]):
        logging.getLogger("orogen").warning("The results of version 0.1 were moved to %s.", kept)
    if earlier := records.read_record(path).outputs:
        records.Record(outputs=earlier).write(path)
    used = {*snakemake.input, *records.source_paths(params)} - {snakemake.input.stale}
    inputs = {name: records.digest(name) for name in sorted(used)}
    outputs = sorted({*snakemake.output, *map(str, _call(main, snakemake) or ())})
    recipe = records.recipe_of(params, asked["versions"])
    (made := records.Record(recipe, inputs, _code_used(), outputs)).write(path)
    records.remove(set(earlier) - set(outputs))
    records.remove_outdated(outputs)
    records.remove_single_tables(path.parent, made)


def _call(main: Main, snakemake: Any) -> Iterable[str | Path] | None:
    # How to download is no param, as changing it must not make a download stale.
    given = {"downloads": snakemake.config["downloads"]}
    for group in (snakemake.wildcards, snakemake.input, snakemake.output, snakemake.params):
        given |= dict(group.items())
    return main(
        **{name: given[name] for name in inspect.signature(main).parameters if name in given}
    )


def _code_used() -> dict[str, str]:
    """The script, this file and each module of the library that the job loaded."""
    ours = ("__main__", "job", "orogen")
    modules = [module for name, module in sys.modules.items() if name.partition(".")[0] in ours]
    files = sorted(Path(module.__file__).resolve() for module in modules if module.__file__)
    return {records.code_name(file): records.digest(file) for file in files}


def _logger(wildcards: Any) -> logging.Logger:
    # A workflow that imports ours as a module collects no messages, so they are shown at once.
    collected = MESSAGES.exists()
    terminal = (
        logging.FileHandler(MESSAGES, encoding="utf-8") if collected else logging.StreamHandler()
    )
    terminal.setLevel(logging.WARNING)
    scope = "".join(
        f"{key} {name}: " for key, name in wildcards.items() if key in ("dataset", "joint")
    )
    terminal.setFormatter(logging.Formatter(f"orogen %(levelname)s: {scope}%(message)s"))
    logging.raiseExceptions = False  # a log on a full disk would print a traceback per line
    logger = logging.getLogger("orogen")
    logger.setLevel(logging.INFO)
    logger.addHandler(terminal)
    return logger
