"""Flags made from a settings model, so that they cannot drift from the YAML keys and keywords."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any, Literal, get_args, get_origin

import typer
from pydantic.fields import FieldInfo

from lexweight.settings.base import Settings

Command = Callable[..., None]


def with_flags(model: type[Settings]) -> Callable[[Command], Command]:
    """Give a command a flag for each setting. Its `**options` get those that were typed, as text."""

    def decorate(command: Command) -> Command:
        own = [p for p in inspect.signature(command).parameters.values() if p.kind is not p.VAR_KEYWORD]
        taken = {parameter.name for parameter in own}
        flags = [_flag(name, field) for name, field in model.model_fields.items() if name not in taken]

        def call(**given: Any) -> None:
            command(
                **{name: value for name, value in given.items() if name in taken or value not in (None, [])}
            )

        call.__doc__ = command.__doc__
        call.__signature__ = inspect.Signature([*own, *flags])  # type: ignore[attr-defined]
        call.__annotations__ = {parameter.name: parameter.annotation for parameter in [*own, *flags]}
        return call

    return decorate


def _flag(name: str, field: FieldInfo) -> inspect.Parameter:
    flag = name.replace("_", "-")
    kind: Any = list[str] | None if get_origin(field.annotation) is tuple else str | None
    spelling, metavar = (
        f"--{flag}",
        "|".join(_choices(field.annotation)) or name.removesuffix("_by").rpartition("_")[2].upper(),
    )
    default = ", ".join(field.default) if isinstance(field.default, tuple) else field.default
    shown = (
        ""
        if field.default_factory or field.is_required() or default in (None, "")
        else f"  [default: {default}]"
    )
    if field.annotation is bool:
        kind, metavar, shown = bool | None, "", "  [default: on]" if default else ""
        spelling += f"/--no-{flag}" if default else ""
    option = typer.Option(
        spelling, help=f"{field.description}{shown}", metavar=metavar or None, show_default=False
    )
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind, option]
    )


def _choices(annotation: Any) -> list[str]:
    if get_origin(annotation) is Literal:
        return list(map(str, get_args(annotation)))
    return [choice for inner in get_args(annotation) for choice in _choices(inner)]
