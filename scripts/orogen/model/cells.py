"""Text as a cell of a table, for the large tables on which `csv` is slow."""

from collections.abc import Sequence


def cell(text: str) -> str:
    """Quoted just as `csv` would."""
    if '"' in text or "\t" in text or "\n" in text or "\r" in text:
        return '"' + text.replace('"', '""') + '"'
    return text


def cells(texts: Sequence[str]) -> Sequence[str]:
    """A whole column, of which mostly no cell needs quotes."""
    joined = "".join(texts)
    return texts if cell(joined) is joined else [*map(cell, texts)]
