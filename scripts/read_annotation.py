"""Parses one organism's gene names and terms, for all the datasets that use them."""

from pathlib import Path
from typing import Any

from job import run
from orogen.prepare.catalogue import read_catalogue


def main(*, files: dict[str, str], settings: dict[str, Any], folder: str) -> list[Path]:
    return read_catalogue(files, settings).save(folder)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
