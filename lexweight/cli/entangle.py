from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lexweight.cli.options import with_flags
from lexweight.cli.printing import plain, print_table
from lexweight.settings.entangle import EntangleSettings

if TYPE_CHECKING:
    from lexweight.entangled import Entanglement, Group

Documents = Annotated[
    list[Path] | None, typer.Argument(help="JSON Lines, CSV or a folder of texts.", show_default=False)
]
_COLUMNS = ("group", "documents", "verdict", "cohesion", "intensity", "homogeneity", "outliers", "main terms")
_TOP, _BOTTOM = 10, 5


@with_flags(EntangleSettings)
def command(documents: Documents = None, **options: Any) -> None:
    """Measure whether groups of documents are cohesive, and by which terms."""
    from lexweight.groups import entangle

    _print_summary(entangle(documents, **{"out": "out", **options}))


def _print_summary(result: "Entanglement") -> None:
    print(plain(f"{result.name}: {result.summary}"))
    rows = [_row(group) for group in result]
    if len(rows) > _TOP + _BOTTOM + 1:
        rows[_TOP:-_BOTTOM] = [("...", *[""] * (len(_COLUMNS) - 1))]
    print_table(_COLUMNS, rows, "<><>>>><")
    for reason in dict.fromkeys(group.reason for group in result if group.verdict is None):
        print(reason)
    print(f"Wrote {', '.join(map(str, result.files))}")


def _row(group: "Group") -> tuple[object, ...]:
    largest = group.largest
    return (
        group.group[:30],
        f"{group.documents:,}",
        group.verdict or "-",
        "-" if group.cohesion is None else f"{group.cohesion:.1f}",
        f"{largest.intensity:.3f}" if largest else "-",
        f"{largest.homogeneity:.3f}" if largest else "-",
        f"{len(group.outliers):,}",
        ", ".join(group.main_terms[:3])[:40],
    )
