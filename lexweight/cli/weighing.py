"""`weigh`, `run` and `explain`."""

import sys
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import lexweight
from lexweight.cli.options import LexiconFile, with_flags
from lexweight.cli.printing import (
    PARTIAL,
    ends,
    exit_if_partial,
    fit,
    plain,
    print_paragraph,
    print_table,
    print_written,
    screen_width,
)
from lexweight.common.errors import NoEvidenceError
from lexweight.common.terminal import width
from lexweight.settings.weighing import ExplainSettings, WeighSettings
from lexweight.tables.headings import OFF_THEME

if TYPE_CHECKING:
    from lexweight.weighing.explain import Explanation, Side
    from lexweight.weighing.weigh import Outcome
    from lexweight.weighing.weighted import WeightedLexicon

_FAILURES_SHOWN = 5
_MOST_FORMS = 8
_SOURCE_WIDTH = 20


@with_flags(WeighSettings)
def weigh(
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
            incomplete |= bool(outcome.findings.failures or outcome.unranked)
    if incomplete:
        raise typer.Exit(PARTIAL if written else NoEvidenceError.exit_code)


def _print_terms(weighted: "WeightedLexicon") -> None:
    # Rare is not off theme, so the bottom shown is that of the terms with enough results.
    judged = [term for term in weighted if term.status == "ok"] or [term for term in weighted if term.rank]
    rows = [(t.rank, t.term[:50], f"{t.score:.3f}", t.results, t.verdict) for t in judged]
    print_table(("rank", "term", "score", "results", "verdict"), ends(rows, ("", "...", "", "", "")), "><>><")


def _print_categories(weighted: "WeightedLexicon") -> None:
    print(
        f"Each of its {len(weighted.categories):,} categories is its own theme; --no-categories pools them."
    )
    rows = [
        (
            name if len(name) <= 40 else f"…{name[-39:]}",
            f"{len(part):,}",
            f"{sum(term.verdict == OFF_THEME for term in part):,}",
            ", ".join(term.term for term in part.terms[:4] if term.rank)[:50] or "(not ranked)",
        )
        for name, part in weighted.categories.items()
    ]
    print_table(("category", "terms", "off theme", "best terms"), ends(rows, ("...", "", "", "")), "<>><")
    if unranked := weighted.unranked:
        print(
            f"In {len(unranked):,} categories, such as {plain(unranked[0])!r}, no term found another, "
            "so they are not ranked. Add terms or texts, or merge them with --category-level.",
            file=sys.stderr,
        )


def _print_off_theme(weighted: "WeightedLexicon") -> None:
    if off_theme := sum(term.verdict == OFF_THEME for term in weighted):
        print(f"Off theme: {off_theme:,}. The column `reason` says why.")
    if misfiled := [term for term in weighted if term.belongs_in]:
        first = misfiled[0]
        print(
            plain(
                f"In the wrong category: {len(misfiled):,}, such as {first.term!r}, "
                f"which belongs in {first.belongs_in!r}."
            )
        )
    labels = [
        (label, term)
        for term in weighted
        for label in term.labels
        if label.verdict == OFF_THEME != term.verdict
    ]
    if labels:
        label, term = max(labels, key=lambda pair: pair[0].results)
        print(plain(f"Labels in another sense: {len(labels):,}, such as {label.label!r} for {term.term!r}."))


def _print_summary(weighted: "WeightedLexicon") -> None:
    count = Counter(term.status for term in weighted)
    thin = f", {count['thin']:,} of them too few to judge" if count["thin"] else ""
    found = count["ok"] + count["thin"]
    print(f"{weighted.lexicon.name}: {found:,} of {len(weighted):,} terms found results{thin}.")
    _print_categories(weighted) if weighted.categories else _print_terms(weighted)
    _print_off_theme(weighted)
    for label, reason in list(weighted.findings.failures.items())[:_FAILURES_SHOWN]:
        print(f"The search for {label!r} failed: {plain(reason)}", file=sys.stderr)
    if count["failed"]:
        print(
            f"Failed searches: {count['failed']:,}. Their terms have no weight. Run again to retry.",
            file=sys.stderr,
        )
    print_written(weighted.files)


@with_flags(WeighSettings, name_out=False)  # the file may name its own
def run(config: Annotated[Path, typer.Argument(help="A YAML file of settings.")], **options: Any) -> None:
    """Weigh with the settings in a file. Flags override them."""
    summarize(lexweight.run(config, **options))


@with_flags(ExplainSettings)
def explain(
    lexicon: LexiconFile,
    term: Annotated[str, typer.Argument(help="One of its terms.")],
    **options: Any,
) -> None:
    """Show why one term ranks where it does, with its results."""
    found = lexweight.explain(lexicon, term, **options)
    print_paragraph(_rank_line(found))
    if found.term.reason and found.term.status != "failed":
        print_paragraph(
            f"{found.term.verdict.replace('-', ' ').capitalize() or 'No verdict'}. {found.term.reason}"
        )
    if found.term.labels:
        rows = [
            (own.label[:50], own.results, f"{own.on_theme:.0%}", own.verdict)
            for own in found.term.labels
            if own.results
        ]
        print_table(("label", "results", "on theme", "verdict"), rows, "<>><")
    if found.term.results:
        forms = _counted(islice(found.forms.items(), _MOST_FORMS))
        print_paragraph(f"Found as: {forms}{', …' if len(found.forms) > _MOST_FORMS else ''}")
        print_paragraph(
            f"Supporters, with the results that hold them: {_counted(found.supporters) or 'none'}"
        )
        _print_side("On theme", found.on_theme)
        _print_side("Off theme", found.off_theme)
    exit_if_partial(found.weighted.findings.failures)


def _rank_line(found: "Explanation") -> str:
    term = found.term
    if term.status == "failed":
        return f"{term.term}: the search failed, so it has no weight. {term.reason}"
    if term.results and term.rank is None:
        return f"{term.term}: {term.results:,} results, but no rank."
    if term.interval is None:
        return f"{term.term}: no results, so no rank. That makes it rare in this source, not off theme."
    best, worst = term.interval
    return (
        f"{term.term}: rank {term.rank:,} of {found.ranked:,} (likely {best:,} to {worst:,}), "
        f"weight {term.weight:.3g}, score {term.score:.3f}, results {term.results:,}"
        f"{', too few to judge' if term.status == 'thin' else ''}."
    )


def _counted(items: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{name} ({count:,})" for name, count in items)


def _print_side(name: str, side: "Side") -> None:
    """With no count: the verdict gives the share, which allows for results that show too little to tell."""
    about = f", about {', '.join(side.about)}" if side.about else ""
    print()
    print_paragraph(f"{name}{about}:" if side.results else f"No result is plainly {name.lower()}.")
    if not side.quotes:
        return
    match_width = max(width(quote.line.match) for quote in side.quotes)
    room = max((screen_width() - match_width - _SOURCE_WIDTH - 7) // 2, 10)
    for line, hit in side.quotes:
        before = fit(line.before[::-1], room)[::-1]
        marked = f"[{plain(line.match)}]{plain(line.after)}"
        source = fit(hit.title or hit.url or hit.id, _SOURCE_WIDTH)
        print(f"  {before}{fit(marked, match_width + 2 + room)}  {source}".rstrip())
