"""Ending a command whose work was done in part. Errors carry their own exit codes."""

import sys
from collections.abc import Mapping

import typer

from lexweight.cli.printing import plain

PARTIAL = 3


def exit_if_partial(failures: Mapping[str, str]) -> None:
    """`failures` says why the service refused each term that it did."""
    if failures:
        label, reason = next(iter(failures.items()))
        print(
            f"The search failed for {len(failures):,} of the terms, such as {label!r}: {plain(reason)} "
            "The same command asks for them again.",
            file=sys.stderr,
        )
        raise typer.Exit(PARTIAL)
