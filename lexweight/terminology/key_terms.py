"""From texts to their terms, best first, each with its variants, its counts and an example."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexweight.common.arrays import Floats
from lexweight.terminology.candidates import FEW_WORDS, Candidates, find_candidates
from lexweight.terminology.examples import example
from lexweight.terminology.features import features
from lexweight.terminology.function_words import CAPITALIZED_NOUNS
from lexweight.terminology.prose import read_prose
from lexweight.terminology.termhood import termhood
from lexweight.terminology.variants import defined_abbreviations, normal_words
from lexweight.text.language import Language

_LIKELY, _DOUBTFUL = 0.1, 0.03  # odds; down to these, a list has 61% and 79% of ACTER's terms
_SPELLINGS, _EXAMPLES = 40, 4  # occurrences that are looked at for each
_SMALL_LETTERS = 3  # how much more such a spelling counts: capitals are often those of a heading


class Candidate(NamedTuple):
    term: str  # as the texts most often write it
    keyness: float  # the log of one plus the odds that it is a term
    occurrences: int  # with those of its alternatives
    documents: int
    abbreviation: str  # as the texts define it, if they do
    alternatives: tuple[str, ...] = ()  # its other labels, that abbreviation first
    variants: tuple[str, ...] = ()  # the other inflections and hyphenations of these labels
    example: str = ""


@dataclass(frozen=True)
class Label:
    """A candidate as the texts write it."""

    candidates: Candidates
    number: int

    @property
    def text(self) -> str:
        return self.spellings[0]

    @property
    def occurrences(self) -> int:
        return int(self.candidates.counts[self.number])

    @property
    def documents(self) -> set[int]:
        return set(self.candidates.prose.document_at(self.candidates.at(self.number)).tolist())

    @cached_property
    def spellings(self) -> list[str]:
        """The commonest first, and each in one letter case."""
        counts, cases = Counter(self._sample.values()), defaultdict(list)
        for spelling in sorted(counts):
            cases[spelling.casefold()].append(spelling)
        ordered = sorted(cases.values(), key=lambda own: -sum(map(counts.__getitem__, own)))
        bonus = 1 if self.candidates.prose.language.code in CAPITALIZED_NOUNS else _SMALL_LETTERS
        return [max(own, key=lambda one: counts[one] * (bonus if one.islower() else 1)) for own in ordered]

    @property
    def example(self) -> str:
        prose, sample = self.candidates.prose, self._sample
        clearest = sorted(sample, key=lambda place: (sample[place] != self.text, prose.clutter[place]))
        return example(
            (prose.passages[prose.passage[place]], sample[place]) for place in clearest[:_EXAMPLES]
        )

    @cached_property
    def _sample(self) -> dict[int, str]:
        """Its spelling at some of its places. Not where it is a modifier, which may add a hyphen."""
        places, size = self.candidates.at(self.number), self.candidates.size[self.number]
        modifies = self.candidates.prose.modifies(places, places + size - 1)
        places = places if modifies.all() else places[~modifies]
        sample = places[:: len(places) // _SPELLINGS + 1].tolist()
        return {place: self.candidates.prose.spelling(place, int(size)) for place in sample}


class KeyTerm(NamedTuple):
    labels: list[Label]  # the preferred one first
    keyness: float
    abbreviation: str

    @property
    def text(self) -> str:
        return self.labels[0].text

    @property
    def alternatives(self) -> tuple[str, ...]:
        others = {label.text.casefold(): label.text for label in self.labels[1:]}
        for shown in (self.text, self.abbreviation, f"{self.abbreviation}s"):
            others.pop(shown.casefold(), None)
        return tuple(filter(None, [self.abbreviation, *others.values()]))

    def row(self) -> Candidate:
        shown = {text.casefold() for text in (self.text, *self.alternatives)}
        return Candidate(
            self.text,
            self.keyness,
            sum(label.occurrences for label in self.labels),
            len(set().union(*(label.documents for label in self.labels))),
            self.abbreviation,
            self.alternatives,
            tuple(own for label in self.labels for own in label.spellings if own.casefold() not in shown),
            self.labels[0].example,
        )


def key_terms(
    texts: Iterable[str],
    reference: Iterable[str],
    language: Language,
    sizes: range = range(1, 5),
) -> Iterator[KeyTerm]:
    """Against the reference texts, or else general language. `sizes` are numbers of words."""
    candidates = find_candidates(read_prose(texts, reference, language), sizes[-1])
    if len(candidates):
        terms = ranked_terms(candidates, termhood(candidates, features(candidates)))
        yield from (term for term in terms if candidates.words(term.labels[0].number) in sizes)


def ranked_terms(candidates: Candidates, odds: Floats) -> Iterator[KeyTerm]:
    """With the variants of one term together. A term has the odds of its best."""
    long_forms = defined_abbreviations(candidates, odds > 0)
    abbreviations = {long_form: short for short, long_form in reversed(long_forms.items())}
    meanings = {short: candidates.spelling(long_form) for short, long_form in long_forms.items()}
    likely = odds >= _LIKELY
    likely[list(abbreviations)] = True
    # The doubtful are many and seldom asked for. In a short text, only their phrases are worth a look.
    doubtful = (odds >= _DOUBTFUL) & ((candidates.size > 1) | (candidates.prose.end >= FEW_WORDS))
    tiers = [likely, ~likely & doubtful]
    seen: set[str] = set()
    for tier, least in zip(tiers, (_LIKELY, _DOUBTFUL), strict=True):
        groups = _variant_groups(candidates, odds, np.flatnonzero(tier).tolist(), meanings)
        for key, group in groups.items():
            best = float(odds[group[0]])
            if best >= least and key not in seen:
                # A long form heads its term, however rare it is.
                group.sort(key=lambda own: (own not in abbreviations, -candidates.counts[own]))
                labels = [Label(candidates, own) for own in group]
                yield KeyTerm(labels, round(math.log1p(best), 4), abbreviations.get(group[0], ""))
        seen.update(groups)


def _variant_groups(
    candidates: Candidates, odds: Floats, chosen: list[int], meanings: Mapping[str, str]
) -> dict[str, list[int]]:
    """Best first. Equal odds fall back on spelling."""
    ranked = sorted(
        zip((-odds[chosen]).round(6).tolist(), map(candidates.spelling, chosen), chosen, strict=True)
    )
    normal = normal_words([spelling for _, spelling, _ in ranked], candidates.prose.language, meanings)
    groups = defaultdict(list)
    for words, (*_, candidate) in zip(normal, ranked, strict=True):
        groups["".join(words)].append(candidate)
    return groups
