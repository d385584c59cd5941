"""Data for a page's scripts, packed to keep the page small."""

import base64
import gzip
import json
from typing import Any


def packed(content: Any) -> str:
    """JSON, gzipped and in base64, which holds nothing that could end a script element."""
    text = json.dumps(content, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    return base64.b64encode(gzip.compress(text.encode(), 5, mtime=0)).decode()
