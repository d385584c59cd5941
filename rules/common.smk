import gc
import os
import re
import shlex

from snakemake.logging import logger

from orogen.errors import InputError
from orogen.methods.registry import METHODS, REDUCTIONS
from orogen.running.lock import hold_folder
from orogen.running.messages import NO_SPACE, full_disk
from orogen.running.records import LIBRARY
from orogen.running.terminal import Terminal
from orogen.running.triggers import trigger
from orogen.settings import resolve

# Building the DAG otherwise sets off one sweep over Snakemake's modules after another.
gc.freeze()
gc.set_threshold(100_000)

# On Linux, jobs take memory in large pages and reuse it, which spares them most page faults.
MEMORY_TUNING = ":".join(
    f"glibc.malloc.{name}={value}"
    for name, value in {"hugetlb": 1, "mmap_threshold": 2**25, "trim_threshold": 2**26}.items()
)

ENV = str(ROOT / "envs/orogen.yaml")
PRESENT = LIBRARY / "present"
FOLDER = "results/{dataset}"
IS_MODULE = str(workflow.basedir) != str(ROOT)


def checked(call, *arguments):
    """The result of `call`. Bad settings or a full disk end the run with a single line."""
    try:
        return call(*arguments)
    except InputError as error:
        sys.exit(f"orogen ERROR: {error}")
    except OSError as error:
        sys.exit(f"orogen ERROR: {full_disk() if error.errno in NO_SPACE else error}")


def if_stale(name):
    """The input `stale` of the rule `name`, a file that is new only if its results are stale.

    They are if the rule's params, its inputs' content, the code that it ran or a numeric
    package changed. Params and inputs must be named, and their functions take only wildcards.
    """

    def for_job(wildcards):
        step, values = getattr(rules, name), dict(wildcards.items())

        def value(item):
            if callable(item):
                return item(wildcards)
            if isinstance(item, list):
                return [value(part) for part in item]
            return item.format(**values) if isinstance(item, str) else item

        params = {key: value(item) for key, item in step.params.items()}
        inputs = [value(step.input[key]) for key in step.input.keys() if key != "stale"]
        return checked(trigger, name, values, params, flatten(inputs))

    return for_job


def as_inputs(files):
    """An input function for the user's files, which a rule gets as the param `files`.

    Only their content counts, not their times, unless a host workflow may be making them anew.
    Snakemake would read braces and angle brackets in a path as its own.
    """

    def declared(wildcards):
        paths = files(wildcards).values()
        downloads = [path for path in paths if path.endswith(RECEIPT)]
        plain = [
            path
            for path in paths
            if path not in downloads and os.path.isfile(path) and not re.search("[{}<>]", path)
        ]
        return downloads + (plain if IS_MODULE else ancient(plain))

    return declared


def in_folder(*names):
    return [f"{FOLDER}/{name}" for name in names]


def own_folder(wildcards):
    return "results/" + (wildcards.get("dataset") or wildcards.joint)


def caption(name):
    return str(PRESENT / f"captions/{name}.rst")


def dataset_of(wildcards):
    return config["datasets"][wildcards.dataset]


def size_mb(files):
    """Snakemake's own `input.size_mb` is slower, and warns under `--report`."""
    return sum(map(os.path.getsize, files)) / 2**20


def memory(base_mb, per_input_mb=0):
    """Megabytes that follow the input's size, and grow when a job is tried again."""
    return lambda wildcards, input, attempt: int(
        attempt * (base_mb + per_input_mb * size_mb(input))
    )


def minutes(base, per_input_mb=0):
    return memory(base, per_input_mb)
