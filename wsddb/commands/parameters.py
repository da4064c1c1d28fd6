"""Make a click command of a function whose parameters are annotated with `Option` or `Argument`."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import UnionType
from typing import Any, Literal, get_args, get_origin

import click


class Option:
    """With no `names`, it is named after its parameter. A list's option can be repeated."""

    def __init__(
        self,
        *names: str,
        help: str,
        metavar: str | None = None,
        min: int | None = None,
        max: int | None = None,
    ) -> None:
        self.names, self.help, self.metavar, self.bounds = names, help, metavar, (min, max)


@dataclass(frozen=True)
class Argument:
    help: str
    metavar: str | None = None


class _Argument(click.Argument):
    def __init__(self, name: str, declared: Argument, **settings: Any) -> None:
        self.shown = declared.metavar or name.upper()
        metavar = self.shown if settings["required"] else f"[{self.shown}]"
        super().__init__([name], metavar=metavar + "..." * (settings["nargs"] < 0), **settings)
        self.meaning = declared.help


class _Command(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if rows := [(own.shown, own.meaning) for own in self.params if isinstance(own, _Argument)]:
            with formatter.section("Arguments"):
                formatter.write_dl(rows)
        super().format_options(ctx, formatter)


def _converter(kind: Any, bounds: tuple[int | None, int | None] = (None, None)) -> Any:
    if bounds != (None, None):
        return (click.IntRange if kind is int else click.FloatRange)(*bounds)
    if get_origin(kind) is Literal:
        return click.Choice(get_args(kind))
    return click.Path(path_type=Path, readable=False) if kind is Path else kind


def _parameter(parameter: inspect.Parameter) -> click.Parameter:
    kind, declared = get_args(parameter.annotation)
    if isinstance(kind, UnionType):  # with None
        kind = get_args(kind)[0]
    if is_list := get_origin(kind) is list:
        [kind] = get_args(kind)
    settings: dict[str, Any] = {"required": parameter.default is parameter.empty}
    if is_list:
        settings["callback"] = lambda context, own, values: list(values) or None
    elif not settings["required"]:
        settings["default"] = parameter.default
    if isinstance(declared, Argument):
        nargs = -1 if is_list else 1
        return _Argument(parameter.name, declared, type=_converter(kind), nargs=nargs, **settings)
    if kind is bool:
        settings["is_flag"] = True
    else:
        settings |= {"type": _converter(kind, declared.bounds), "show_default": True}
    names = declared.names or [f"--{parameter.name.replace('_', '-')}"]
    return click.Option(
        [parameter.name, *names],
        help=declared.help,
        metavar=declared.metavar,
        multiple=is_list,
        **settings,
    )


def parameters_of(function: Callable[..., Any]) -> list[click.Parameter]:
    return [_parameter(own) for own in inspect.signature(function).parameters.values()]


def as_command(name: str, function: Callable[..., Any]) -> click.Command:
    return _Command(
        name, callback=function, params=parameters_of(function), help=inspect.getdoc(function)
    )
