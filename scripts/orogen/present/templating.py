"""Fills the templates."""

import re
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from orogen.present import wording
from orogen.present.citations import Bibliography
from orogen.present.records import distinct, grouped, records
from orogen.wording import counted

Function = Callable[..., Any]
Filled = TypeVar("Filled")

TEMPLATES = Path(__file__).parent / "templates"
FILTERS: tuple[Function, ...] = (
    *(counted, distinct, grouped, records, wording.with_code, wording.listed),
    *(wording.fixed, wording.percent, wording.probability, wording.label, wording.clustering_name),
)


class Templates:
    """Every template and macro sees the `names`, and calls each function by its own name.

    A function can also be used as a filter or a test.
    """

    def __init__(self, functions: Sequence[Function] = (), **names: Any) -> None:
        self._environment = Environment(
            loader=FileSystemLoader(TEMPLATES),
            autoescape=True,
            undefined=StrictUndefined,
            optimized=False,  # each template runs once
        )
        named = {function.__name__: function for function in (*FILTERS, link, *functions)}
        self._environment.filters |= named
        self._environment.tests |= named
        self._environment.globals |= named | {"Bibliography": Bibliography} | names

    def page(self, template: str) -> str:
        text = self._environment.get_template(template).render()
        return re.sub(r"\n\s+", "\n", text)  # the templates' indentation

    def filled(self, kind: type[Filled], template: str) -> Filled:
        """A dataclass, each of whose fields the template sets."""
        module = self._environment.get_template(template).module
        return kind(*(getattr(module, field.name) for field in fields(kind)))  # type: ignore[arg-type]


def link(dataset: str, pane: str, subject: str) -> str:
    """The address of a module's view or of a search, as scripts/router.js reads it."""
    return f"#{dataset}/{pane}/{quote(subject, safe='')}"
