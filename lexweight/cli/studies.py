"""What `explain`, `evaluate` and `stability` print alike."""

import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from lexweight.cli.printing import plain, print_table

if TYPE_CHECKING:
    from lexweight.report.charts import Table
    from lexweight.weighted import WeightedLexicon


def screen_width() -> int:
    return min(shutil.get_terminal_size((110, 0)).columns, 140)


def print_paragraph(text: str) -> None:
    """Wrapped in a terminal, and one line in a pipe, where it may be searched."""
    wraps = sys.stdout.isatty()
    print(textwrap.fill(plain(text), screen_width(), break_on_hyphens=False) if wraps else plain(text))


def print_study(tables: Iterable["Table"], advice: Iterable[str], files: Sequence[Path]) -> None:
    for table in tables:
        print(table.title)
        print_table(table.header, table.rows, table.align)
        print()
    for paragraph in advice:
        print_paragraph(paragraph)
    print(f"Wrote {', '.join(map(str, files))}")


def exit_if_partial(weighted: "WeightedLexicon") -> None:
    if failures := weighted.findings.failures:
        label, reason = next(iter(failures.items()))
        print(
            f"The search failed for {len(failures):,} of the terms, such as {label!r}: {plain(reason)} "
            "The same command asks for them again.",
            file=sys.stderr,
        )
        raise typer.Exit(3)
