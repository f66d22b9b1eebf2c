"""The command line. A command parses, calls the library and prints."""

import io
import logging
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated, Any

import typer

from lexweight.cli.help import GroupedCommand
from lexweight.common.errors import DryRun, LexweightError
from lexweight.common.tuning import load_libraries, tune_process
from lexweight.common.version import VERSION

# Each command, and the module that has a function of its name.
COMMANDS = {
    **dict.fromkeys(["run", "weigh", "explain"], "weighing"),
    **dict.fromkeys(["stability", "evaluate"], "studies"),
    **dict.fromkeys(["bootstrap", "tuples"], "bootstrapping"),
    **dict.fromkeys(["filter", "score"], "filtering"),
    **dict.fromkeys(["extract", "expand"], "terminology"),
    **dict.fromkeys(["entangle", "explore"], "entanglement"),
    **dict.fromkeys(["index", "cache"], "search"),
}


class _Command(GroupedCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Typer builds a validator even for an option that is left out: a twentieth of a small run."""
        every, typed = self.params, {arg.partition("=")[0] for arg in args if arg.startswith("--")}
        left_out = [own for own in every if _is_optional(own) and typed.isdisjoint(_spellings(own))]
        if typed <= {name for own in every for name in _spellings(own)}:  # else help or a hint lists them
            self.params = [own for own in every if own not in left_out]
        try:
            return super().parse_args(ctx, args)
        finally:
            self.params = every


def _is_optional(parameter: Any) -> bool:
    return parameter.param_type_name == "option" and parameter.default is None and not parameter.required


def _spellings(parameter: Any) -> list[str]:
    return [*parameter.opts, *parameter.secondary_opts]


def build_app(names: Iterable[str] = COMMANDS) -> typer.Typer:
    """A command with subcommands is a `Typer`, not a function."""
    app = typer.Typer(
        add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
    )
    app.callback()(_lexweight)
    for name in names:
        command = getattr(import_module(f"lexweight.cli.{COMMANDS[name]}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name, cls=_Command)(command)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        print(f"lexweight {VERSION}")
        raise typer.Exit


def _lexweight(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Weigh the terms of a lexicon by how well they pin down its theme."""


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    tune_process()
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal's encoding may lack a term's letters
        sys.stdout.reconfigure(errors="replace")
    notes = logging.StreamHandler()
    logging.getLogger("lexweight").handlers = [notes]
    logging.getLogger("lexweight").setLevel(logging.INFO)
    asked = [name for name in arguments[:1] if name in COMMANDS]
    if asked and "--help" not in arguments:
        load_libraries()
    app = build_app(asked or COMMANDS)
    try:
        app(arguments, prog_name="lexweight")
    except DryRun as estimate:
        print(estimate)
    except LexweightError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(error.exit_code)
    except MemoryError:
        sys.exit(
            "Error: this machine's memory ran out. Give fewer terms or documents, or a smaller --results."
        )
