"""The whole default run beside that of an earlier commit, as in docs/speed.md.

    python benchmarks/release.py ff7ef15 [MATRIX SHEET]

Without a matrix, the bundled data are analysed. A machine's speed drifts, so the two run at the
same time, on one core each, and this code runs again and again until the earlier one has ended.
"""

import argparse
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean

from measure import ROOT, Cost, show, workflow


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("files", nargs="*", type=Path)
    options = parser.parse_args()
    files = dict(
        zip(("matrix", "samples"), (str(f.resolve()) for f in options.files), strict=False)
    )
    config = {"datasets": {"data": files}} if files else {"seed": 0}
    with tempfile.TemporaryDirectory() as scratch:
        earlier = Path(scratch, "earlier")
        subprocess.run(["git", "clone", "--quiet", ROOT, earlier], check=True)
        subprocess.run(["git", "-C", earlier, "checkout", "--quiet", options.commit], check=True)
        with ThreadPoolExecutor(1) as beside:
            slow = beside.submit(workflow, Path(scratch, "slow"), config, root=earlier)
            runs: list[Cost] = []
            while not slow.done():
                runs.append(workflow(Path(scratch, f"run {len(runs)}"), config))
    before, times = slow.result(), [run.cpu for run in runs]
    now, spread = fmean(times), f"{len(times)}, of {min(times):.1f} to {max(times):.1f} s"
    rows = [
        [options.commit, 1, before.cpu, before.peak_mb, ""],
        ["this code", spread, now, max(run.peak_mb for run in runs), before.cpu / now],
    ]
    show("The default run", ["Code", "Runs", "CPU, s", "Largest job, MB", "Speed-up"], rows)


if __name__ == "__main__":
    main()
