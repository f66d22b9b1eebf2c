"""Topic-labelled documents, split into a half that is searched and a half that judges."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_hexdigest

from lexweight.common.errors import InputError
from lexweight.corpora.corpus import Corpus
from lexweight.corpora.document import Document, document_blocks
from lexweight.corpora.labels import field_value, labels_in

FEWEST_DOCUMENTS = 20  # in a category that is judged
_NO_LABEL = "uncategorized"


class Halves(NamedTuple):
    searched: Corpus  # without labels
    judging: Corpus
    labels: Sequence[tuple[str, ...]]  # of each judging document
    searched_labels: Sequence[tuple[str, ...]]

    def only(self, category: str, joined_into: int | None = None) -> Corpus:
        """The searched documents of one category, as a user with a corpus on its theme has them."""
        pairs = zip(self.searched.documents(), self.searched_labels, strict=True)
        own = [document for document, labels in pairs if category in labels]
        if joined_into:
            parts = (own[start::joined_into] for start in range(min(joined_into, len(own))))
            texts = (" ".join(f"{one.title} {one.text}" for one in part) for part in parts)
            own = [Document(str(number), "", "", text, {}) for number, text in enumerate(texts)]
        return replace(self.searched, paths=(), files=(), blocks=lambda: document_blocks(own))


class Labelled:
    def __init__(self, corpus: Corpus, label_field: str) -> None:
        self._corpus = corpus
        self.documents, self._labels = _read(corpus, label_field)
        self.sizes = Counter(chain.from_iterable(self._labels))  # of each category
        _check_sizes(corpus.name, label_field, self.sizes)
        self._groups = _groups(self.documents, self._labels)

    def halves(self, random: np.random.Generator) -> Halves:
        """Halve each category at random. Documents without a label cannot judge, so are all searched."""
        halves: tuple[list[int], list[int]] = ([], [])
        lead: Counter[str] = Counter()  # of the searched half, in each category
        for place in random.permutation(len(self._groups)).tolist():
            group = self._groups[place]
            own = self._labels[group[0]]
            judges = bool(own) and lead[own[0]] > 0
            halves[judges].extend(group)
            lead.update(dict.fromkeys(own, -len(group) if judges else len(group)))
        if not halves[1]:
            raise InputError(
                f"{self._corpus.name}: the categories are too small to judge, each being copies of one text. "
                "Add other documents."
            )
        # Shuffled, since equal scores fall back on corpus order, which often follows the labels.
        searched, judging = (random.permutation(half).tolist() for half in halves)
        labels = ([self._labels[number] for number in half] for half in (judging, searched))
        return Halves(self._part("searched", searched), self._part("judging", judging), *labels)

    def _part(self, name: str, numbers: list[int]) -> Corpus:
        return replace(
            self._corpus,
            name=f"{self._corpus.name} ({name} half)",
            blocks=lambda: document_blocks(map(self.documents.__getitem__, numbers)),
            options=f"{self._corpus.options} {xxh3_64_hexdigest(np.array(numbers).tobytes())}",
        )


def _read(corpus: Corpus, label_field: str) -> tuple[list[Document], list[tuple[str, ...]]]:
    documents, labels = [], []
    fields: set[str] = set()
    for document in corpus.documents():
        documents.append(document._replace(fields={}))
        own = labels_in(field_value(document, label_field), document, label_field)
        labels.append(tuple(label for label in dict.fromkeys(own) if label.casefold() != _NO_LABEL))
        fields.update(document.fields)
    if not any(labels):
        raise InputError(
            f"{corpus.name} has no labels: no document has a category in a field named {label_field!r}. "
            f"Its fields are {str(sorted(fields))[:200]}. Name the right one with --label-field, "
            "or put each category's files in a subfolder of its own."
        )
    return documents, labels


def _check_sizes(name: str, label_field: str, sizes: Counter[str]) -> None:
    largest = sizes.most_common(3)
    if len(largest) == 1:
        raise InputError(
            f"{name} has only one category in {label_field!r}, {largest[0][0][:60]!r}, and a term is judged "
            "by how well it tells categories apart. Add a second, or choose another --label-field."
        )
    if largest[1][1] < FEWEST_DOCUMENTS:
        listed = ", ".join(f"{label[:60]!r} ({size:,})" for label, size in largest)
        raise InputError(
            f"{name}: the categories are too small to judge. Two must have at least {FEWEST_DOCUMENTS} "
            f"documents, and the largest of the {len(sizes):,} in {label_field!r} are {listed}. "
            "Add documents, merge categories, or choose another --label-field."
        )


def _groups(documents: Sequence[Document], labels: Sequence[tuple[str, ...]]) -> list[list[int]]:
    """Documents that must stay in one half, lest it judge itself: parts of one article, and copies."""
    headings = [(own[:1], document.title) for document, own in zip(documents, labels, strict=True)]
    titles, sizes = Counter(headings), Counter(category for category, _ in headings)
    groups = defaultdict(list)
    for number, (category, title) in enumerate(headings):
        # A title that most of a category bears names no article.
        is_article = title and 2 * titles[category, title] <= sizes[category]
        groups[category, title if is_article else documents[number].text].append(number)
    return list(groups.values())
