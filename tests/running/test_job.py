"""The harness around each script."""

import errno
import logging
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import job
from orogen.errors import InputError
from orogen.running import lock


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(logging.getLogger("orogen"), "handlers", [])


@pytest.mark.parametrize(
    ("error", "shown"),
    [
        (InputError("bad cell"), "bad cell"),
        (KeyError("x"), "rule r failed unexpectedly; see r.log"),
        (OSError(errno.EDQUOT, "quota"), "the disk is full"),
    ],
)
def test_a_failure_gives_one_line_and_the_log_has_the_rest(error, shown, capsys):
    def main(*, value):
        print(value)
        raise error

    given = {"input": {}, "output": {}, "params": {"value": "printed", "unused": 0}}
    given |= {"config": {"downloads": {}}, "wildcards": {"dataset": "d"}}
    with pytest.raises(SystemExit):
        job.run(main, SimpleNamespace(**given, log=["r.log"], rule="r"))
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith(f"orogen ERROR: dataset d: {shown}")
    if not isinstance(error, OSError):
        log = Path("r.log").read_text()
        assert "printed" in log
        assert ("Traceback" in log) == isinstance(error, KeyError)


def test_a_file_system_without_locks_is_used_without(monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.ENOSYS, "not implemented")

    Path(".snakemake").mkdir()
    with lock.hold_folder(), pytest.raises(InputError, match="another run"):
        lock.hold_folder()
    monkeypatch.setattr(lock.fcntl, "flock", refuse)
    with lock.hold_folder() as held:
        assert not held.closed


def test_a_job_loads_numpys_tools_only_when_it_uses_them():
    code = """
import sys, job, scipy.sparse, numpy
assert not {"numpy.f2py.f2py2e", "numpy.testing._private"} & set(sys.modules)
from numpy.testing import assert_equal
assert_equal(numpy.f2py.get_include().endswith("src"), True)
"""
    subprocess.run([sys.executable, "-c", code], cwd=Path(job.__file__).parent, check=True)


def test_what_the_snakefile_imports_needs_only_snakemakes_own_packages():
    rules = " ".join(
        file.read_text() for file in (Path(job.__file__).parents[1] / "rules").iterdir()
    )
    modules = {word for word in rules.split() if word.startswith("orogen.") and word[7:8].islower()}
    code = f"import sys, {', '.join(modules - {'orogen.yaml'})}; print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=Path(job.__file__).parent, capture_output=True, check=True
    )
    loaded = set(done.stdout.decode().split())
    assert "orogen.settings" in loaded
    assert not loaded & {"numpy", "pandas", "scipy", "msgspec", "tqdm"}
