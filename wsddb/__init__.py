"""Find, inspect, correct and tag word senses in your own corpus, in one DuckDB file.

Names are imported on first use, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from wsddb.api import *  # noqa: F403

_HOMES = {
    "connect": "database",
    "ingest": "corpus.ingest",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'wsddb' has no attribute '{name}'")
    return getattr(import_module(f"wsddb.{_HOMES[name]}"), name)
