"""A file's bytes and text, within the size limit."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path

from orogen.errors import InputError

MAX_BYTES = 1_500_000_000
BLOCK = 1 << 25


def read_blocks(path: str | Path, limit: float = MAX_BYTES, whole: bool = False) -> Iterator[bytes]:
    """Yield the file's bytes, unpacked if gzipped. With `whole`, a plain file is one block."""
    size, unpacked = Path(path).stat().st_size, 0
    with Path(path).open("rb") as raw:
        stream = gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw
        check_size(path, size, limit)
        try:
            while block := stream.read(size if whole and stream is raw else BLOCK):
                unpacked += len(block)
                # The compression so far foretells the total, give or take a fifth.
                check_size(path, max(unpacked, unpacked * size / raw.tell() * 0.8), limit)
                yield block
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise InputError(f"{path} is cut off or damaged ({error}). Get it again.") from error


def check_size(path: str | Path, size: float, limit: float) -> None:
    if size > limit:
        raise InputError(
            f"{path} is above the size limit of {limit / 1e6:,.0f} MB, unpacked. "
            "Keep fewer rows or samples."
        )


def read_bytes(path: str | Path) -> bytes:
    return b"".join(read_blocks(path, whole=True))


def decode(content: bytes, path: str | Path) -> str:
    from bs4 import UnicodeDammit  # slow to import, and most jobs decode nothing

    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise InputError(f"{path} is not a text file. Save it as CSV (UTF-8) or as xlsx.")
    return text


def read_text(path: str | Path) -> str:
    return decode(read_bytes(path), path)
