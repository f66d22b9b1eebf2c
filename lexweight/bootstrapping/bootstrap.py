"""`bootstrap`: from a lexicon to a corpus on its theme."""

import logging
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Unpack

from lexweight.bootstrapping.export import CorpusFiles
from lexweight.bootstrapping.pool import Pool
from lexweight.bootstrapping.screening import NO_TEXT
from lexweight.bootstrapping.selection import (
    OFF_THEME,
    TOO_SHORT,
    CorpusDocument,
    PageReader,
    Selection,
    Wanted,
    select,
    unfiltered,
)
from lexweight.bootstrapping.sites import Sites
from lexweight.common.errors import InputError, NoEvidenceError
from lexweight.common.inputs import LexiconInput
from lexweight.common.version import VERSION
from lexweight.corpora.corpus import Corpus
from lexweight.filtering.learning import Learned, learn_theme, weigh_seeds
from lexweight.filtering.lexicon_scores import LexiconScorer
from lexweight.filtering.sampling import Excerpt, sample_documents
from lexweight.filtering.theme import CUT, Theme
from lexweight.filtering.theme_file import load_seeds
from lexweight.lexicons.lexicon import Lexicon, Term
from lexweight.search.engines import open_engine
from lexweight.search.opening import Origin
from lexweight.search.source import Source
from lexweight.settings.bootstrapping import BootstrapSettings
from lexweight.settings.keywords import BootstrapOptions
from lexweight.tables.frames import Listing
from lexweight.terminology.expand import confirmed, propose
from lexweight.text.documents import tokenize_documents
from lexweight.text.language import Language
from lexweight.text.passages import titled
from lexweight.weighing.weigh import weigh_one
from lexweight.weighing.weighted import WeightedLexicon
from lexweight.weighing.weights import Weights, stated_weights

log = logging.getLogger(__name__)
_BOOTCAT_DEPTH = 10  # results for a tuple, which is BootCaT's default
_PAGE = 20  # hits that most services give for one request
_FEWEST_WORDS = 50  # of a web page; cookie notices, error pages and stubs have fewer
# These are judgements of cost, not fits.
_CHOICE = 10  # documents to find for each one kept
_SURPLUS = 10_000  # further results of weighing to look at, as contrast
_BACKGROUND, _BACKGROUND_CHARACTERS = 20_000, 10_000_000  # drawn from a local corpus, likewise
_HEAVIEST = 30  # terms that are searched for singly: of a weighted lexicon, or of a theme when too few pass
_CANDIDATES = 30  # new terms checked in a round
_FIT_POWER = 2  # so that a term which barely fits weighs a quarter of an average seed


class BootstrappedCorpus(Listing[CorpusDocument]):
    """The documents, best first."""

    lexicon: Mapping[str, float]  # the seeds, and the terms of later rounds
    theme: Mapping[str, float]  # the weights that gave the scores
    summary: Mapping[str, Any]


def bootstrap(lexicon: LexiconInput, **options: Unpack[BootstrapOptions]) -> BootstrappedCorpus:
    """Collect documents on the theme of a lexicon, which is weighed first if it has no weights."""
    settings = BootstrapSettings.of(options)
    if settings.uniform and (settings.rounds > 1 or settings.min_score is not None):
        raise InputError("--uniform has no weights for --rounds or --min-score to use. Leave one out.")
    seeds = load_seeds(lexicon, settings)
    sites = Sites(settings.allow_site, settings.deny_site)
    weights = stated_weights(seeds)
    settings = settings.in_language(seeds.language)
    origin = Origin(settings, [seeds])
    files = CorpusFiles(seeds.name, settings, origin.inputs) if settings.writes else None
    with origin.open() as source:
        run = _Run(source, settings, sites, origin.corpus)
        if settings.uniform:
            weights = Weights.equal(seeds)
            theme: Mapping[str, float] = weights.by_label()
            selection = run.collect_uniformly(weights)
        else:
            weights, theme, selection = run.collect_in_rounds(weights or weigh_seeds(seeds, run.weigh))
        summary = run.summary(seeds, selection)
    _report_shortfall(selection, run.pool, settings)
    written = files.write(selection.documents, weights, theme, summary) if files else ()
    corpus = BootstrappedCorpus(selection.documents, CorpusDocument._fields, written)
    corpus.lexicon, corpus.theme, corpus.summary = weights.by_label(), theme, summary
    return corpus


class _Run:
    def __init__(
        self, source: Source, settings: BootstrapSettings, sites: Sites, corpus: Corpus | None
    ) -> None:
        self.source, self.settings, self.corpus = source, settings, corpus
        self.language = Language.of(settings)
        self.pool, self.reader = Pool(source, settings.seed, sites), PageReader(source)
        screens_pages = not (corpus or settings.uniform) and open_engine(settings).whole_text == "web"
        self.wanted = Wanted(
            settings.documents,
            CUT if settings.min_score is None else settings.min_score,
            _FEWEST_WORDS * screens_pages if settings.min_words is None else settings.min_words,
        )

    def weigh(self, lexicon: Lexicon) -> WeightedLexicon:
        weighted = weigh_one(self.source, lexicon, self.settings)
        self._take(weighted)
        return weighted

    def collect_in_rounds(self, seeds: Weights) -> tuple[Weights, Theme, Selection]:
        """The lexicon as it ends, the theme learned from it and the corpus."""
        weights = seeds
        theme, selection = self._collect(seeds, weights)
        for number in range(2, self.settings.rounds + 1):
            if not (grown := self._grow(seeds, weights, selection)):
                log.info(f"Round {number} found no new term that fits the seeds.")
                break
            weights = grown
            theme, selection = self._collect(seeds, weights)
        return weights, theme, selection

    def _collect(self, seeds: Weights, weights: Weights) -> tuple[Theme, Selection]:
        """Search until there is a choice, and choose. If too few pass, search on while that helps.

        Added terms widen the search, but the theme is learned from the seeds alone, or it would drift.
        """
        settings, pool, scorer = self.settings, self.pool, LexiconScorer(weights, self.language)
        if not pool.asked:  # nothing yet shows which terms go together
            pool.search_heaviest(scorer, _HEAVIEST, settings.results)
        wanted = settings.documents
        enough = _CHOICE * wanted
        # A tuple brings up to half the corpus, and a single term at last all the candidates.
        depths = [min(settings.results, max(_PAGE, wanted // 2)), settings.results, enough]
        waves = pool.waves(scorer, settings.size, depths, scorer.presence(pool.stream(self.language)))
        lexicon, kept = LexiconScorer(seeds, self.language), 0
        while True:
            is_exhausted = not any(len(pool) >= enough for _ in waves)
            learned, note = self._learn(seeds)
            selection, theme = select(pool, learned, lexicon, self.reader, self.wanted)
            if is_exhausted or not kept < len(selection.documents) < wanted:
                break
            kept, enough = len(selection.documents), 2 * len(pool)
        is_readable = selection.documents or not selection.dropped[NO_TEXT]
        if len(selection.documents) < wanted and learned.words and is_readable:
            # A document on the theme need hold no term, and the theme's own words find it.
            strongest = Weights.of((Term(word), weight) for word, weight in learned.words)
            pool.search_heaviest(LexiconScorer(strongest, self.language), _HEAVIEST, settings.results)
            selection, theme = select(pool, learned, lexicon, self.reader, self.wanted)
        if note:
            log.info(note)
        return theme, selection

    def _learn(self, seeds: Weights) -> Learned:
        if not self.pool:
            raise _nothing_kept(self.pool, Counter(), self.settings)
        hits = [hit for hit, _ in self.pool.found.values()]
        ids = {hit.id for hit in hits}
        others = (own for own in self._background if own.id not in ids)
        stream = tokenize_documents([*hits, *others], self.language)
        return learn_theme(seeds, stream, self.language, searched=True)

    @cached_property
    def _background(self) -> list[Excerpt]:
        """What the theme is told from. A service offers nothing but the other results."""
        documents = self.corpus.documents() if self.corpus else ()
        return sample_documents(documents, _BACKGROUND, _BACKGROUND_CHARACTERS, str(self.settings.seed))

    def _grow(self, seeds: Weights, weights: Weights, selection: Selection) -> Weights | None:
        """Add the terms of the corpus that fit the seeds. The seeds keep at least half the weight."""
        texts = [titled(document.title, document.text) for document in selection.documents]
        candidates = propose(texts, weights.terms, self.language, _CANDIDATES)
        if not candidates:
            return None
        try:
            together = weigh_one(self.source, Lexicon("", (*weights.terms, *candidates)), self.settings)
        except NoEvidenceError:
            return None
        given = set(seeds.terms)
        added = [term for term in (*weights.terms, *candidates) if term not in given]
        fits = {row.term: min(row.fit, 1) ** _FIT_POWER for row in confirmed(added, together, seeds)}
        if not any(term.label in fits for term in candidates):
            return None
        self._take(together)
        scale = seeds.values.sum() / max(len(seeds.terms), sum(fits.values()))
        return Weights.of([*seeds.pairs(), *((term, scale * fits.get(term.label, 0)) for term in added)])

    def _take(self, weighted: WeightedLexicon) -> None:
        self.pool.take_results(weighted, self.settings.results, _SURPLUS + _CHOICE * self.settings.documents)

    def collect_uniformly(self, weights: Weights) -> Selection:
        scorer, wanted = LexiconScorer(weights, self.language), self.settings.documents
        for _ in self.pool.waves(scorer, self.settings.size, [_BOOTCAT_DEPTH, _BOOTCAT_DEPTH, wanted], None):
            if len(self.pool) >= wanted:
                break
        return unfiltered(self.pool, scorer, self.reader, self.wanted)

    def summary(self, seeds: Lexicon, selection: Selection) -> dict[str, Any]:
        how = self.settings.model_dump(include={"language", "method", "size", "rounds", "seed", "uniform"})
        return {
            "asked": self.settings.documents,
            "kept": len(selection.documents),
            "found": len(self.pool) + len(self.pool.barred),
            "dropped": _dropped(self.pool, selection.dropped),
            "queries": len(self.pool.asked),
            "tuples": sum(len(phrases) > 1 for phrases in self.pool.asked),
            "refused": self.pool.refused,
            "provenance": {"lexicon": seeds.name, **self.source.provenance(), **how, "version": VERSION},
        }


def _dropped(pool: Pool, dropped: Counter[str]) -> dict[str, int]:
    return dict((dropped + Counter({"site not allowed": len(pool.barred)})).most_common())


def _refusals(pool: Pool) -> str:
    for query, reason in pool.refused.items():
        return f"The service refused {len(pool.refused):,} queries, such as {query!r} ({reason!r})."
    return ""


def _nothing_kept(pool: Pool, dropped: Counter[str], settings: BootstrapSettings) -> NoEvidenceError:
    causes = ", ".join(f"{cause}: {count:,}" for cause, count in _dropped(pool, dropped).items())
    what = f"all the documents found were dropped ({causes})" if causes else "no document was found"
    advice = f"Check that the terms and the texts are both in {settings.language!r} (--language)."
    if pool.barred or dropped[TOO_SHORT]:
        advice = "Check --allow-site and --deny-site." if pool.barred else "Give a lower --min-words."
    elif dropped[NO_TEXT]:
        advice = "Check that their pages can be fetched from here; an intranet's need --allow-private."
    elif dropped[OFF_THEME]:
        advice = "Give a lower --min-score, or add terms."
    return NoEvidenceError(f"There is no corpus: {what}. {_refusals(pool) or advice}")


def _report_shortfall(selection: Selection, pool: Pool, settings: BootstrapSettings) -> None:
    if not selection.documents:
        raise _nothing_kept(pool, selection.dropped, settings)
    if pool.refused:
        log.warning(f"{_refusals(pool)} The same command asks for them again.")
    if len(selection.documents) < settings.documents:
        under = selection.dropped[OFF_THEME]
        log.warning(
            f"The source gave {len(selection.documents):,} of the {settings.documents:,} documents wanted. "
            + (f"{under:,} others score under the cut, and a lower --min-score keeps more. " if under else "")
            + "To find more, add terms, try more --rounds or search a larger source."
        )
