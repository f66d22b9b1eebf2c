"""What a user should do about the figures of `stability`."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import TypeVar

from lexweight.studies.results import (
    ADDED_TERMS,
    ALIKE,
    STEADY_DIVERGENCE,
    STEADY_SPEARMAN,
    ResultsStep,
    TermsStep,
)
from lexweight.studies.stability_steps import SIZES

_FEW_PAGES = 0.25  # with no greater share, `pages` is mostly snippets again
Step = TypeVar("Step")


def enough_results(steps: Sequence[ResultsStep], greatest: int) -> int | None:
    """The fewest that do as well as all of them, if the steps show that."""
    steady = _steady_results(steps, greatest)
    return steady.results if steady and steady.terms_cut else None


def enough_terms(steps: Sequence[TermsStep]) -> int | None:
    steady = _steady_terms(steps)
    return steady.terms if steady else None


def on_results(steps: Sequence[ResultsStep], greatest: int, ranked: int) -> str:
    steady = _steady_results(steps, greatest)
    if steady is None:
        half = [step for step in steps if 2 * step.results <= greatest][-1]
        return (
            f"The ranking is not steady yet: going from {half.results:,} to {greatest:,} results a term "
            f"still moves it ({_figures(half)}). Try again with a larger --results."
        )
    if not steady.terms_cut:
        return (
            "The source has too few results to show how many are enough: no term has more than "
            f"{steady.results:,}. Keep them all, or search a larger source."
        )
    advice = (
        f"{steady.results:,} results a term are enough here: they give nearly the ranking of "
        f"{greatest:,} ({_figures(steady)})."
    )
    if 2 * steady.terms_cut < ranked:
        advice += (
            f" But the cut touches only {steady.terms_cut:,} of the {ranked:,} ranked terms, "
            "so a larger source may need more."
        )
    return advice


def on_terms(steps: Sequence[TermsStep], ranked: int) -> str:
    if not steps:
        return (
            f"The study of size was not run: it needs {SIZES[0] + ADDED_TERMS} terms with results, "
            f"and this lexicon has {ranked}."
        )
    if steady := _steady_terms(steps):
        return (
            f"The ranking is steady from about {steady.terms:,} terms with results: {ADDED_TERMS} more "
            f"hardly reorder them (Spearman {steady.spearman:.3f}). This lexicon has {ranked:,}."
        )
    return (
        f"No size tried is steady: adding {ADDED_TERMS} terms to {steps[-1].terms:,} still reorders them "
        f"(Spearman {steps[-1].spearman:.3f}). This lexicon has {ranked:,} with results, "
        "and its ranks may shift as it grows."
    )


def on_pages(step: ResultsStep, pages: int, documents: int) -> str:
    """`step` sets all the snippets against all the pages, of which only `pages` were more than a snippet."""
    if pages <= _FEW_PAGES * documents:
        return (
            f"Pages cannot be compared with snippets here: only {pages:,} of the {documents:,} documents "
            "found gave more than their snippet. The rest are short, or could not be fetched."
        )
    verdict = (
        f"Snippets give nearly the ranking of pages ({_figures(step)})."
        if step.spearman >= ALIKE
        else f"Snippets and pages rank the terms differently ({_figures(step)}). "
        "This study cannot tell which is better, so read both rankings."
    )
    return f"{verdict} {pages:,} of the {documents:,} documents found gave more than their snippet."


def on_thin_terms(thin: int, ranked: int) -> str:
    return (
        f"{thin:,} of the {ranked:,} ranked terms had too few results to judge. "
        "A rank that rests on so few is unsure, however steady it looks."
    )


def _steady_results(steps: Sequence[ResultsStep], greatest: int) -> ResultsStep | None:
    steady = _steady_from(
        steps, lambda step: step.spearman >= STEADY_SPEARMAN and step.divergence <= STEADY_DIVERGENCE
    )
    # Past half the greatest depth, the two agree just because they share most of their results.
    # That is no objection if the source had no more to give.
    return steady if steady and (2 * steady.results <= greatest or steps[-1].results < greatest) else None


def _steady_terms(steps: Sequence[TermsStep]) -> TermsStep | None:
    return _steady_from(steps, lambda step: step.spearman >= ALIKE)


def _steady_from(steps: Sequence[Step], is_steady: Callable[[Step], bool]) -> Step | None:
    """The first step that is steady along with all that follow it."""
    steady = list(takewhile(is_steady, reversed(steps)))
    return steady[-1] if steady else None


def _figures(step: ResultsStep) -> str:
    return f"Spearman {step.spearman:.3f}, divergence {step.divergence:.3f}"
