"""The kinds of file in a results folder, and the dataclasses that are made of them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Protocol,
    Self,
    get_args,
    get_origin,
    get_type_hints,
)

import msgspec
import numpy as np
import pandas as pd

from orogen.errors import InputError
from orogen.model.cells import cell, cells
from orogen.model.matrices import load_matrix, save_matrix

# An integer may be missing; missing text is "".
DTYPES: dict[type, Any] = {
    str: pd.StringDtype(na_value=np.nan),
    int: pd.Int64Dtype(),
    float: np.dtype(float),
    bool: pd.BooleanDtype(),
}
PARSED = DTYPES | {int: DTYPES[float]}  # which pandas reads far faster


class File(Protocol):
    """`path` starts at the dataset's folder."""

    @property
    def path(self) -> str: ...

    def write(self, path: Path, content: Any, /) -> None: ...

    def read(self, path: Path, /) -> Any: ...


@dataclass(frozen=True)
class Tsv:
    """A table with these leading `columns`. Any that follow have the type `rest`.

    Floats are written to six significant digits, but those in `exact` keep them all.
    """

    path: str
    columns: Mapping[str, type]
    rest: type | None = None
    exact: tuple[str, ...] = field(default=())

    def frame(self, rows: pd.DataFrame | Iterable[Mapping[str, Any]] = ()) -> pd.DataFrame:
        """The rows with this table's columns, in their order and types. Absent cells are empty."""
        given = rows if isinstance(rows, pd.DataFrame) else pd.DataFrame(list(rows))
        absent = pd.Series(np.full(len(given), np.nan))
        columns = self._types(given).items()
        return pd.DataFrame({name: _typed(given.get(name, absent), kind) for name, kind in columns})

    def write(self, path: Path, content: pd.DataFrame) -> None:
        """A column at a time, which is about twice as fast as `to_csv`."""
        table = self.frame(content)
        columns = [[cell(name), *self._cells(table[name])] for name in table]
        with path.open("w", encoding="utf-8", newline="") as file:
            # A blank line would be no row.
            file.writelines(("\t".join(row) or '""') + "\n" for row in zip(*columns, strict=True))

    def read(self, path: Path) -> pd.DataFrame:
        # The parser may lose the last digit of a long number, so those are read as text.
        kinds = {**self.columns, **dict.fromkeys(self.exact, str)}
        types = defaultdict(lambda: PARSED[self.rest or str], {n: PARSED[kinds[n]] for n in kinds})
        table = pd.read_csv(path, sep="\t", dtype=types, keep_default_na=False, na_values="")
        return self.frame(table)

    def _cells(self, column: pd.Series) -> Sequence[str]:
        if column.dtype == "str":
            return cells(column.tolist())
        shown = "{:.6g}".format if column.dtype == float and column.name not in self.exact else str
        values = column.to_numpy(object, na_value=None).tolist()
        return ["" if value is None else shown(value) for value in values]

    def _types(self, given: pd.DataFrame) -> dict[str, type]:
        further = [name for name in given if name not in self.columns]
        if further and self.rest is None:
            raise KeyError(f"{self.path} has no columns {further}")
        return dict(self.columns) | dict.fromkeys(further, self.rest or str)


@dataclass(frozen=True)
class Json:
    """A dataclass of plain values, checked against its annotations when it is read."""

    path: str
    kind: Any

    def write(self, path: Path, content: Any) -> None:
        compact = msgspec.json.encode(content, enc_hook=_plain)
        path.write_bytes(msgspec.json.format(compact, indent=1) + b"\n")

    def read(self, path: Path) -> Any:
        return msgspec.json.decode(path.read_bytes(), type=self.kind, strict=False)


@dataclass(frozen=True)
class Npz:
    """Arrays: a `Matrix`, unless other functions are given."""

    path: str
    write: Callable[[Path, Any], None] = save_matrix
    read: Callable[[Path], Any] = load_matrix


class Stored:
    """For a dataclass whose fields are each `Annotated` with a `File`, or are `Stored` too."""

    def save(self, folder: str | Path) -> list[Path]:
        """Returns the files written."""
        written: list[Path] = []
        for name, part in self._parts().items():
            content = getattr(self, name)
            written += content.save(folder) if _nested(part) else [save(part, folder, content)]
        return written

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        parts = cls._parts().items()
        return cls(**{n: p.load(folder) if _nested(p) else load(p, folder) for n, p in parts})

    @classmethod
    def on_demand(cls, folder: str | Path) -> Self:
        """As `load`, but each file is read when it is first used. Most jobs use only a few."""
        stored = object.__new__(cls)
        vars(stored)["_folder"] = folder
        return stored

    if not TYPE_CHECKING:  # or a mistyped name would pass the type check

        def __getattr__(self, name: str) -> Any:
            if "_folder" not in vars(self) or (part := self._parts().get(name)) is None:
                raise AttributeError(f"{type(self).__name__} has no {name}")
            read = part.on_demand if _nested(part) else partial(load, part)
            return vars(self).setdefault(name, read(self._folder))

    @classmethod
    def paths(cls) -> list[str]:
        parts = cls._parts().values()
        return [path for part in parts for path in (part.paths() if _nested(part) else [part.path])]

    @classmethod
    @cache
    def _parts(cls) -> dict[str, Any]:
        hints = get_type_hints(cls, include_extras=True).items()
        return {n: get_args(h)[1] if get_origin(h) is Annotated else h for n, h in hints}


def save(file: File, folder: str | Path, content: Any) -> Path:
    path = Path(folder, file.path)
    path.parent.mkdir(parents=True, exist_ok=True)
    file.write(path, content)
    return path


def load(file: File, folder: str | Path) -> Any:
    if not (path := Path(folder, file.path)).is_file():
        raise InputError(f"There is no {path}. Run the workflow to make it.")
    return file.read(path)


def _plain(value: Any) -> Any:
    """A subclass of str, or a NumPy scalar, as Python's own type."""
    return str(value) if isinstance(value, str) else value.item()


def _nested(part: Any) -> bool:
    return isinstance(part, type)


def _typed(column: pd.Series, kind: type) -> Any:
    """As an array, on which these steps take half as long."""
    values, dtype = column.array, DTYPES[kind]
    if kind is str:
        return (values if values.dtype == dtype else column.astype(dtype).array).fillna("")
    if isinstance(values.dtype, pd.StringDtype):
        if kind is bool:
            return column.map({"True": True, "False": False}).astype(dtype).array
        column = column.mask(column == "").astype(float)
    return (column if column.dtype == dtype else column.astype(dtype)).array
