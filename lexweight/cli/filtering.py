"""`filter` and `score`."""

import heapq
from pathlib import Path
from typing import Annotated, Any

import typer

import lexweight
from lexweight.cli.options import Documents, WeightedFile, with_flags
from lexweight.cli.printing import PARTIAL, ends, plain, print_paragraph, print_table, print_written
from lexweight.settings.filtering import FilterSettings, ScoreSettings

_SHOWN = 10
_OTHER_CUTS = (0.9, 0.7, 0.3, 0.1)


@with_flags(FilterSettings)
def filter(
    lexicon: Annotated[Path, typer.Argument(help="Seed terms, weighted or not, or a theme file.")],
    documents: Documents,
    **options: Any,
) -> None:
    """Keep the documents of a dump that are on a lexicon's theme."""
    kept = lexweight.filter(lexicon, documents, **options)
    print(
        f"Kept {len(kept):,} of {kept.read:,} documents ({100 * len(kept) / kept.read:.3g}%), "
        f"with a score of {kept.min_score:g} or more."
    )
    others = kept.kept_from()
    print(f"Other cuts would keep: {'; '.join(f'{others[cut]:,} at {cut}' for cut in _OTHER_CUTS)}.")
    for side, words in zip(("For the theme", "Against it"), kept.theme.strongest(_SHOWN), strict=True):
        if words:
            print_paragraph(f"{side}: {', '.join(words)}")
    if kept.resumed:
        print(f"An earlier run had done {kept.resumed:,} of the files.")
    shards, rest = kept.files[: len(kept.shards)], kept.files[len(kept.shards) :]
    if len(shards) > _SHOWN:
        print(f"Wrote {len(shards):,} files of documents in {options['out']}")
    print_written(rest if len(shards) > _SHOWN else kept.files)
    if kept.failures:
        for failure in kept.failures:
            typer.echo(f"Not filtered: {plain(failure)}", err=True)
        typer.echo("Run again with the theme file as the lexicon, and only what is left is done.", err=True)
        raise typer.Exit(PARTIAL)


@with_flags(ScoreSettings)
def score(weighted: WeightedFile, documents: Documents, **options: Any) -> None:
    """Score documents by a theme or by each category of a dictionary."""
    scores = lexweight.score(weighted, documents, **options)
    (_print_categories if scores.categories else _print_best)(scores)
    print_written(scores.files)


def _print_best(scores: "lexweight.Scores") -> None:
    print(f"Kept {len(scores):,} documents, of which {sum(bool(row.terms) for row in scores):,} hold a term.")
    best = heapq.nlargest(_SHOWN, scores, key=lambda row: row.score)
    rows = [(f"{row.score:.3f}", (row.title or row.id)[:40], ", ".join(row.terms)[:50]) for row in best]
    print_table(("score", "document", "terms"), rows, "><<")


def _print_categories(scores: "lexweight.Scores") -> None:
    if len(scores.categories) == 1:
        (name,) = scores.categories
        held = sum(bool(row.scores[name]) for row in scores)
        print(
            plain(f"Kept {len(scores):,} documents, of which {held:,} hold a term. See the column {name!r}.")
        )
        return
    print(f"Kept {len(scores):,} documents, with a column for each of these. --no-categories pools them.")
    rows = []
    for name in scores.categories:
        holding = [row for row in scores if row.scores[name]]
        best = max(holding, key=lambda row: row.scores[name], default=None)
        rows.append((name[:40], f"{len(holding):,}", (best.title or best.id)[:40] if best else ""))
    print_table(("category", "documents", "highest in"), ends(rows, ("…", "", "")), "<><")
