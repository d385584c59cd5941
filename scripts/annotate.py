"""Finds the gene behind each row of a dataset, and the terms that can be tested."""

from pathlib import Path

from job import run
from orogen.model.study import Study
from orogen.prepare.annotation import annotate
from orogen.prepare.catalogue import Catalogue


def main(*, folder: str, catalogue_folder: str) -> list[Path]:
    return annotate(Study.on_demand(folder), Catalogue.load(catalogue_folder)).save(folder)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
