"""From the evidence for all of a lexicon's terms to a judgement for each of its themes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexweight.cohesion.categories import NOWHERE, Category, weigh_apart
from lexweight.cohesion.evidence import Evidence
from lexweight.lexicons.categories import UNCATEGORIZED, themes_of
from lexweight.lexicons.lexicon import Lexicon, Term
from lexweight.weighing.reasons import VerdictName, in_words


class Judged(NamedTuple):
    lexicon: Lexicon  # a category, or all of a flat list
    category: Category
    names: Sequence[str]  # of all the categories

    def belongs_in(self, term: int) -> str:
        """Said only of a term that is not at home where it is."""
        other, judgement = self.category.belongs_in[term], self.category.judgement
        is_astray = judgement.is_off_theme(term) if judgement else self.lexicon.name == UNCATEGORIZED
        return self.names[other] if other != NOWHERE and is_astray else ""

    def verdict(self, term: int) -> tuple[VerdictName, str]:
        if not (judgement := self.category.judgement):
            return "", ""
        elsewhere = "general language" if self.category.evidence.usage.reference is None else "the reference"
        return in_words(judgement, term, elsewhere, self.belongs_in(term))


def judge_themes(lexicon: Lexicon, evidence: Evidence, entries: Sequence[Term]) -> Iterator[Judged]:
    """`entries` has, for each term of the evidence, the lexicon's term that it stands for."""
    themes, numbers = themes_of(lexicon), defaultdict(list)
    for number, entry in enumerate(entries):
        numbers[entry.labels].append(number)
    members = [
        np.sort(np.array([n for term in theme.terms for n in numbers[term.labels]], np.intp))
        for theme in themes
    ]
    names = [theme.name for theme in themes]
    categories = weigh_apart(evidence, members, [name != UNCATEGORIZED for name in names])
    # Rivals come last, and are only contrast.
    for theme, category in zip(lexicon.categories or [lexicon], categories, strict=False):
        yield Judged(theme, category, names)
