"""Puts off an import."""

import sys
from importlib.util import LazyLoader, find_spec, module_from_spec
from types import ModuleType


def imported_on_use(name: str) -> ModuleType:
    """The module, which runs only once something in it is asked for."""
    if name not in sys.modules and (spec := find_spec(name)) and spec.loader:
        spec.loader = LazyLoader(spec.loader)
        sys.modules[name] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
    return sys.modules[name]
