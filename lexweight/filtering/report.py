"""The page of `filter`."""

from lexweight.filtering.result import FilteredCorpus
from lexweight.filtering.tally import BANDS

_WORDS = 40  # for the theme and against it


def render_filter_page(result: FilteredCorpus, name: str, corpus: str) -> bytes:
    from lexweight.common.page import render_page

    counts, shown = result.tally.bands, sorted(result.tally.shown, key=lambda own: -own.score)
    bands = [
        {
            "low": low,
            "high": (band + 1) / BANDS,
            "count": counts[band],
            "kept": kept,
            "shown": [own for own in shown if own.band == band],
        }
        for band, (low, kept) in enumerate(result.kept_from().items())
    ]
    return render_page(
        "filtering/templates/filter.html",
        name=name,
        corpus=corpus,
        result=result,
        bands=bands,
        words=result.theme.strongest(_WORDS),
    )
