"""Judging each label of a concept on its own results, and setting aside those that mean something else."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import count, groupby, product
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexweight.cohesion.senses import keeps_other_company, lacks_the_words
from lexweight.cohesion.theme import ENOUGH_RESULTS, Theme
from lexweight.lexicons.lexicon import Lexicon, Term
from lexweight.tables.headings import OFF_THEME, ON_THEME
from lexweight.text.mentions import count_terms
from lexweight.text.phrases import Query, Word, term_queries
from lexweight.weighing.answers import Answers
from lexweight.weighing.reasons import VerdictName
from lexweight.weighing.themes import Judged, judge_themes

_ANOTHER_CONCEPT = (
    "It has another sense: its results are on theme, but not about what the concept's own name says."
)
_SHORTEST_STEM = 5  # letters of a word that another is made from: `redshift`, `redshifted`
_NEARLY = 0.8  # as much on theme; set on pairs of a term and a stray, in either order


class Label(NamedTuple):
    label: str
    results: int
    on_theme: float  # the share of them
    verdict: VerdictName
    reason: str


JudgedLabels = Mapping[tuple[str, str], tuple[Label, ...]]  # by the theme's name and the term's own label


def judge_labels(answers: Answers, lexicon: Lexicon) -> tuple[JudgedLabels, set[tuple[int, str]]]:
    """For the terms that have alternatives. The set has the labels that are not to count, by term."""
    if all(len(own) < 2 for own in answers.labels):
        return {}, set()
    labels = [
        (term, label, queries) for term, own in enumerate(answers.labels) for label, queries in own.items()
    ]
    concepts = np.array([term for term, _, _ in labels])
    evidence = answers.count([queries for *_, queries in labels], concepts).evidence
    judged: dict[tuple[str, str], tuple[Label, ...]] = {}
    # By term and label: what its categories say.
    verdicts: dict[int, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    senses = _Senses(answers)
    for theme in judge_themes(lexicon, evidence, [answers.terms[term] for term in concepts.tolist()]):
        owners = concepts[theme.category.terms].tolist()
        for term, places in groupby(range(len(owners)), owners.__getitem__):
            if len(answers.labels[term]) > 1:
                own = list(places)
                rows = dict(zip(own, _judge(theme, own, list(answers.labels[term])), strict=True))
                for place in list(senses.others(theme.category.theme, term, rows)):
                    rows[place] = rows[place]._replace(verdict=OFF_THEME, reason=_ANOTHER_CONCEPT)
                judged[theme.lexicon.name, answers.terms[term].label] = tuple(rows.values())
                for row in (row for row in rows.values() if row.results):
                    verdicts[term][row.label].add(row.verdict)
    set_aside: set[tuple[int, str]] = set()
    for term, found in verdicts.items():
        off_theme = [label for label, said in found.items() if said == {OFF_THEME}]
        # If the concept's own name is off theme and no label is known to be better, so is the concept.
        if answers.terms[term].label not in off_theme or any(ON_THEME in said for said in found.values()):
            set_aside.update((term, label) for label in off_theme)
    return judged, set_aside


def off_theme_labels(labels: Sequence[Label]) -> str:
    """For the term's reason, which is all that reaches a termbase or a thesaurus."""
    off, on = ([repr(row.label) for row in labels if row.verdict == said] for said in (OFF_THEME, ON_THEME))
    if off and on and labels[0].verdict == OFF_THEME:
        return f"That is as {', '.join(on)}: it is off theme as {', '.join(off)}."
    return f"It is off theme as {', '.join(off)}." if off else ""


def _judge(theme: Judged, places: list[int], labels: Sequence[str]) -> list[Label]:
    """The labels of one concept, which are at these places in the theme's evidence."""
    results, judgement = theme.category.evidence.results, theme.category.judgement
    shares = (
        round(float(judgement.share[place]), 4) if judgement and results[place] else 0.0 for place in places
    )
    return [
        Label(label, int(results[place]), share, *theme.verdict(place))
        for label, place, share in zip(labels, places, shares, strict=True)
    ]


class _Senses:
    """A concept is what its own name means, with the labels that share a word with that."""

    def __init__(self, answers: Answers) -> None:
        self._answers = answers

    def others(self, theme: Theme | None, term: int, rows: Mapping[int, Label]) -> Iterator[int]:
        """The places of the labels that are on theme and outnumber those, but are about something else."""
        name = next(iter(rows.values()))
        if not theme or name.verdict == OFF_THEME:
            return
        lemmas = [[word.lemma for word in _words(own)] for own in self._answers.labels[term].values()]
        kin = {place for place, own in zip(rows, lemmas, strict=True) if _share_a_word(own, lemmas[0])}
        named = theme.evidence.rows(
            np.array([p for p in sorted(kin) if rows[p].verdict != OFF_THEME], np.intp)
        )
        named = named[np.unique(theme.evidence.text[named], return_index=True)[1]]
        for place, row in rows.items():
            if place in kin or row.verdict != ON_THEME or row.results <= len(named):
                continue
            if name.results and name.on_theme < _NEARLY * row.on_theme:  # then the name is the doubtful one
                continue
            if len(named) >= ENOUGH_RESULTS:
                is_other = keeps_other_company(theme, place, named)
            else:
                columns, counts = self._name_words
                is_other = lacks_the_words(theme, place, counts[:, columns[term]])
            if is_other:
                yield place

    @cached_property
    def _name_words(self) -> tuple[dict[int, list[int]], sparse.csc_array]:
        """For each concept, the columns of its name's words; and how often each text has each."""
        answers = self._answers
        columns: dict[str, int] = defaultdict(count().__next__)
        names = {term: next(iter(own.values())) for term, own in enumerate(answers.labels) if len(own) > 1}
        own = {term: [columns[word.spelling] for word in _words(queries)] for term, queries in names.items()}
        queries = term_queries(list(map(Term, columns)), answers.language)
        return own, count_terms(queries, answers.results.stream).tocsc()


def _words(queries: Sequence[Query]) -> list[Word]:
    return [word for query in queries[:1] for word in query[0].words if not word.is_break]


def _share_a_word(words: Sequence[str], others: Sequence[str]) -> bool:
    pairs = (sorted(pair, key=len) for pair in product(words, others))
    return any(
        long.startswith(short) if len(short) >= _SHORTEST_STEM else long == short for short, long in pairs
    )
