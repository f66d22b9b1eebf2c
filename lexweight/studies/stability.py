"""`stability`: how many results, and how many terms, are enough."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Unpack

from lexweight.cohesion.evidence import Evidence
from lexweight.common.inputs import LexiconInput
from lexweight.common.terminal import progress
from lexweight.lexicons.categories import one_theme
from lexweight.search.opening import Origin
from lexweight.settings.keywords import StabilityOptions
from lexweight.settings.studies import StabilitySettings
from lexweight.studies import stability_advice as advice
from lexweight.studies.export import plan_study, write_study
from lexweight.studies.replay import PageReplay, Replay
from lexweight.studies.results import ResultsStep, Stability, TermsStep
from lexweight.studies.stability_steps import Weighing, depths, results_steps, sizes, terms_step
from lexweight.tables.frames import Listing
from lexweight.text.language import Language
from lexweight.weighing.findings import gather
from lexweight.weighing.weigh import load_weighable, weigh_one
from lexweight.weighing.weighted import WeightedLexicon


def stability(lexicon: LexiconInput, **options: Unpack[StabilityOptions]) -> Stability:
    """Study how steady a lexicon's ranking is. Files are written if `out` or `format` is set."""
    settings = StabilitySettings.of(options)
    loaded = replace(one_theme(load_weighable(lexicon, settings)), rivals=())
    settings = settings.in_language(loaded.language)
    # Pages are read from the search that gave the snippets, so that comparing them costs no query.
    searching = settings if settings.dry_run else settings.model_copy(update={"evidence": "snippets"})
    origin = Origin(searching, [loaded])
    outputs = plan_study(Stability, loaded.name, settings, origin.inputs)
    with origin.open() as source:
        snippets = Replay(source)
        pages = PageReplay(snippets, Language.of(settings))
        replays = {"snippets": snippets} | ({"pages": pages} if settings.evidence == "pages" else {})
        weighted = weigh_one(replays[settings.evidence], loaded, settings)
    weighted = replace(weighted, provenance={**weighted.provenance, "seed": settings.seed})
    ranked = sum(term.rank is not None for term in weighted)
    by_results, by_terms = _by_results(weighted, replays, settings), _by_terms(weighted, ranked, settings)

    own = [step for step in by_results if step.evidence == step.reference == settings.evidence]
    said = [advice.on_results(own, settings.results, ranked), advice.on_terms(by_terms, ranked)]
    if settings.evidence == "pages":
        said.append(advice.on_pages(by_results[-1], pages.pages, pages.documents))
    if thin := sum(term.status == "thin" for term in weighted):
        said.append(advice.on_thin_terms(thin, ranked))
    enough = advice.enough_results(own, settings.results), advice.enough_terms(by_terms)
    tables = Listing(by_results, ResultsStep._fields), Listing(by_terms, TermsStep._fields)
    return write_study(Stability(*tables, *enough, said, weighted), outputs)


def _by_results(
    weighted: WeightedLexicon, replays: Mapping[str, Replay], settings: StabilitySettings
) -> list[ResultsStep]:
    def gathered(replay: Replay, depth: int) -> Evidence:
        language = weighted.findings.language
        return next(gather([weighted.lexicon], replay, language, depth, replay.reference)).evidence

    tried = depths(settings.results)
    weighings: dict[str, dict[int, Weighing]] = {kind: {} for kind in replays}
    with progress("Varying the results", "steps", len(replays) * len(tried)) as advance:
        for kind, replay in replays.items():
            whole = weighted.findings.evidence if kind == settings.evidence else gathered(replay, tried[-1])
            for depth in tried:
                # A service's depth counts results that the matcher rejects, so each depth is read anew.
                part = whole.to_depth(depth) if settings.is_local else gathered(replay, depth)
                weighings[kind][depth] = Weighing.of(part, settings.method)
                advance(1)
    pairs = [("snippets", "snippets"), ("pages", "pages"), ("snippets", "pages")]
    return [
        step
        for evidence, reference in pairs
        if reference in replays
        for step in results_steps(
            evidence, weighings[evidence], reference, weighings[reference][settings.results]
        )
    ]


def _by_terms(weighted: WeightedLexicon, ranked: int, settings: StabilitySettings) -> list[TermsStep]:
    tried = sizes(ranked)
    steps = []
    with progress("Varying the terms", "steps", len(tried)) as advance:
        for size in tried:
            steps.append(terms_step(weighted.findings.evidence, size, settings.method, settings.seed))
            advance(1)
    return steps
