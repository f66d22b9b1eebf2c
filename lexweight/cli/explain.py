from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any

import typer

import lexweight
from lexweight.cli.exits import exit_if_partial
from lexweight.cli.options import LexiconFile, with_flags
from lexweight.cli.printing import fit, plain, print_paragraph, screen_width
from lexweight.display import width
from lexweight.settings.explain import ExplainSettings

if TYPE_CHECKING:
    from lexweight.explanation import Explanation, Side

_MOST_FORMS = 8
_SOURCE_WIDTH = 20


@with_flags(ExplainSettings)
def command(
    lexicon: LexiconFile,
    term: Annotated[str, typer.Argument(help="One of its terms.")],
    **options: Any,
) -> None:
    """Show why one term ranks where it does, with its results."""
    found = lexweight.explain(lexicon, term, **options)
    print_paragraph(_standing(found))
    if found.term.results:
        forms = _counted(islice(found.forms.items(), _MOST_FORMS))
        print_paragraph(f"Found as: {forms}{', …' if len(found.forms) > _MOST_FORMS else ''}")
        print_paragraph(
            f"Supporters, with the results that hold them: {_counted(found.supporters) or 'none'}"
        )
        _print_side("On theme", found.on_theme, found.term.results)
        _print_side("Off theme", found.off_theme, found.term.results)
    exit_if_partial(found.weighted.findings.failures)


def _standing(found: "Explanation") -> str:
    term = found.term
    if term.status == "failed":
        return f"{term.term}: the search failed, so it has no weight. {term.reason}"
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


def _print_side(name: str, side: "Side", results: int) -> None:
    about = f", about {', '.join(side.about)}" if side.about else ""
    print()
    print_paragraph(f"{name}: {side.results:,} of {results:,} results ({side.results / results:.0%}){about}")
    if not side.quotes:
        return
    match_width = max(width(quote.line.match) for quote in side.quotes)
    room = max((screen_width() - match_width - _SOURCE_WIDTH - 7) // 2, 10)
    for line, hit in side.quotes:
        before = fit(line.before[::-1], room)[::-1]
        marked = f"[{plain(line.match)}]{plain(line.after)}"
        source = fit(hit.title or hit.url or hit.id, _SOURCE_WIDTH)
        print(f"  {before}{fit(marked, match_width + 2 + room)}  {source}".rstrip())
