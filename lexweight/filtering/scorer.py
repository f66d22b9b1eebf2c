"""`Scorer`: whatever documents can be scored by, ready for any number of them."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, Unpack, overload

import numpy as np

from lexweight.common.inputs import Frame, LexiconInput
from lexweight.corpora.document import Document, one_by_one
from lexweight.corpora.fields import Named
from lexweight.corpora.load import in_memory
from lexweight.filtering.lexicon_scores import DictionaryScorer, LexiconScorer, total, words_in
from lexweight.filtering.theme import DECIMALS, ThemeScorer
from lexweight.filtering.theme_file import load_theme, strongest_terms
from lexweight.settings.filtering import ScorerSettings
from lexweight.settings.keywords import ScorerOptions
from lexweight.tables.frames import rows_of
from lexweight.text.documents import tokenize_documents
from lexweight.text.language import Language
from lexweight.text.stream import TokenStream
from lexweight.weighing.weights import Weights, category_weights, weights_or_equal, without_uncategorized

_NAMED = 5  # terms given with a score: what fits a line of the terminal


class ScoredDocument(NamedTuple):
    id: str
    score: float  # from 0 to 1
    title: str
    url: str
    terms: tuple[str, ...]  # those that add most to the score


class CodedDocument(NamedTuple):
    """A document as a dictionary's categories describe it."""

    id: str
    title: str
    url: str
    words: int
    scores: dict[str, float]  # by category: from 0 to 1, or a count of mentions


class Scorer:
    """A theme or a weighted lexicon, ready for any number of texts. A score depends on no other text."""

    def __init__(self, weighted: LexiconInput, **options: Unpack[ScorerOptions]) -> None:
        settings = ScorerSettings.of(options)
        lexicon, theme = load_theme(weighted, settings)
        lexicon = without_uncategorized(lexicon) if theme is None else strongest_terms(lexicon, theme)
        self.lexicon = lexicon
        self.language = Language.of(settings.in_language(lexicon.language))
        self._named = Named.of(settings)
        # By a theme, its strongest terms only say what a score is owed to.
        self._theme = None if theme is None else ThemeScorer(theme, self.language)
        self._model: LexiconScorer | DictionaryScorer
        if settings.counts:
            named = {one.name: one for one in lexicon.categories} or {settings.category or "count": lexicon}
            equal = {name: Weights.equal(one) for name, one in named.items()}
            self._model = DictionaryScorer(equal, self.language, counts=True)
        elif lexicon.categories:
            self._model = DictionaryScorer(category_weights(lexicon), self.language, counts=False)
        else:
            self._model = LexiconScorer(weights_or_equal(lexicon), self.language)

    @property
    def categories(self) -> list[str]:
        """Empty if a text gets one score."""
        return self._model.names if isinstance(self._model, DictionaryScorer) else []

    @overload
    def __call__(self, texts: str | None) -> Any: ...
    @overload
    def __call__(self, texts: Frame | Iterable[object]) -> list[Any]: ...
    def __call__(self, texts: Any) -> Any:
        """The score of a text, or of each of several. By a dictionary, that is a dict of its categories."""
        if isinstance(texts, str) or not (isinstance(texts, Iterable) or hasattr(texts, "columns")):
            return self([texts])[0]
        documents = list(one_by_one(in_memory(rows_of(texts), named=self._named)))
        stream = tokenize_documents(documents, self.language)
        if isinstance(self._model, DictionaryScorer):
            return [row.scores for row in _coded(documents, stream, self._model)]
        return (self._theme.scores(stream) if self._theme else total(self._model.parts(stream))).tolist()

    def documents(self, documents: Sequence[Document]) -> Sequence[ScoredDocument | CodedDocument]:
        stream = tokenize_documents(documents, self.language)
        if isinstance(self._model, DictionaryScorer):
            return _coded(documents, stream, self._model)
        return _scored(documents, stream, self._model, self._theme)


def _scored(
    documents: Sequence[Document], stream: TokenStream, model: LexiconScorer, theme: ThemeScorer | None
) -> list[ScoredDocument]:
    parts = model.parts(stream)
    scores = theme.scores(stream) if theme else total(parts).round(DECIMALS)
    rows = np.repeat(np.arange(len(documents)), np.diff(parts.indptr))
    largest = parts.indices[np.lexsort((-parts.data, rows))].tolist()
    named = (
        tuple(model.weights.terms[term].label for term in largest[start:end][:_NAMED])
        for start, end in pairwise(parts.indptr.tolist())
    )
    return [
        ScoredDocument(own.id, score, own.title, own.url, terms)
        for own, score, terms in zip(documents, scores.tolist(), named, strict=True)
    ]


def _coded(
    documents: Sequence[Document], stream: TokenStream, model: DictionaryScorer
) -> list[CodedDocument]:
    table = model.table(stream).round(DECIMALS).tolist()
    return [
        CodedDocument(own.id, own.title, own.url, words, dict(zip(model.names, row, strict=True)))
        for own, words, row in zip(documents, words_in(stream).tolist(), table, strict=True)
    ]
