import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import lexweight
from lexweight.cli.exits import PARTIAL
from lexweight.cli.options import with_flags
from lexweight.cli.printing import ends, plain, print_table, print_written
from lexweight.errors import NoEvidenceError
from lexweight.settings.weigh import WeighSettings

if TYPE_CHECKING:
    from lexweight.pipeline import Outcome
    from lexweight.weighted import WeightedLexicon

_FAILURES_SHOWN = 5


@with_flags(WeighSettings)
def command(
    lexicons: Annotated[list[Path], typer.Argument(help="Lexicon files, or - for standard input.")],
    **options: Any,
) -> None:
    """Weigh the terms of one or more lexicons."""
    summarize(lexweight.weigh_all(lexicons, **options))


def summarize(outcomes: Iterable["Outcome"]) -> None:
    """Print each outcome, then exit with 1 if nothing was written and 3 if only a part was."""
    written = incomplete = False
    for outcome in outcomes:
        if isinstance(outcome, NoEvidenceError):
            print(f"Error: {outcome}", file=sys.stderr)
            incomplete = True
        else:
            _print_summary(outcome)
            written = True
            incomplete |= bool(outcome.findings.failures)
    if incomplete:
        raise typer.Exit(PARTIAL if written else NoEvidenceError.exit_code)


def _print_summary(weighted: "WeightedLexicon") -> None:
    count = Counter(term.status for term in weighted)
    thin = f", {count['thin']:,} of them too few to judge" if count["thin"] else ""
    found = count["ok"] + count["thin"]
    print(f"{weighted.lexicon.name}: {found:,} of {len(weighted):,} terms found results{thin}.")
    # Rare is not off theme, so the bottom shown is that of the terms with enough results.
    judged = [term for term in weighted if term.status == "ok"] or [term for term in weighted if term.rank]
    rows = [(t.rank, t.term[:50], f"{t.score:.3f}", t.results) for t in judged]
    print_table(("rank", "term", "score", "results"), ends(rows, ("", "...", "", "")), "><>>")
    for label, reason in list(weighted.findings.failures.items())[:_FAILURES_SHOWN]:
        print(f"The search for {label!r} failed: {plain(reason)}", file=sys.stderr)
    if count["failed"]:
        print(
            f"Failed searches: {count['failed']:,}. Their terms have no weight. Run again to retry.",
            file=sys.stderr,
        )
    print_written(weighted.files)
