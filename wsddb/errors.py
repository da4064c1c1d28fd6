"""Errors that the user can cure."""

from importlib import import_module
from pathlib import Path
from types import ModuleType


class UserError(Exception):
    """Bad input or a request that cannot be met. The message names the cause and the cure."""


class ReadOnlyError(UserError):
    """A write, such as building a model on first use, was needed on a read-only connection."""


class WriteWanted(Exception):
    """Work would go better with write access. Only a caller that can start again is told so."""


def install_command(extra: str) -> str:
    """The command that adds an extra to this installation, from wherever it was installed."""
    import json
    import sys
    from importlib.metadata import distributions

    target = f'"wsddb[{extra}]"'
    checkout = Path(__file__).parent.parent
    if (checkout / "pyproject.toml").exists():
        target = f'-e "{checkout}[{extra}]"'
    for installed in distributions(name="wsddb"):
        origin = json.loads(installed.read_text("direct_url.json") or "{}")
        if origin and not origin.get("dir_info", {}).get("editable"):
            scheme = "git+" if "vcs_info" in origin else ""
            target = f'"wsddb[{extra}] @ {scheme}{origin["url"]}"'
    return f"{sys.executable} -m pip install {target}"


def import_extra(module: str, extra: str) -> ModuleType:
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        message = f"This needs the `{extra}` extra. Install it with: {install_command(extra)}"
        raise UserError(message) from error
