"""Weigh the terms of a lexicon by how well they pin down its theme."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lexweight.version import VERSION

if TYPE_CHECKING:
    from lexweight.bootstrapping.corpus import BootstrappedCorpus as BootstrappedCorpus
    from lexweight.bootstrapping.corpus import bootstrap as bootstrap
    from lexweight.bootstrapping.drawing import tuples as tuples
    from lexweight.bootstrapping.expansion import NewTerm as NewTerm
    from lexweight.bootstrapping.expansion import expand as expand
    from lexweight.bootstrapping.extraction import extract as extract
    from lexweight.bootstrapping.listing import Listing as Listing
    from lexweight.bootstrapping.scoring import ScoredDocument as ScoredDocument
    from lexweight.bootstrapping.scoring import Scorer as Scorer
    from lexweight.bootstrapping.scoring import score as score
    from lexweight.bootstrapping.selection import CorpusDocument as CorpusDocument
    from lexweight.bootstrapping.termhood import Candidate as Candidate
    from lexweight.collect.indexing import Loaded as Loaded
    from lexweight.collect.indexing import index as index
    from lexweight.collect.upkeep import Holding as Holding
    from lexweight.collect.upkeep import cache_info as cache_info
    from lexweight.collect.upkeep import cache_prune as cache_prune
    from lexweight.entangled import Component as Component
    from lexweight.entangled import Entanglement as Entanglement
    from lexweight.entangled import Group as Group
    from lexweight.errors import DryRun as DryRun
    from lexweight.errors import InputError as InputError
    from lexweight.errors import LexweightError as LexweightError
    from lexweight.errors import NoEvidenceError as NoEvidenceError
    from lexweight.errors import ServiceError as ServiceError
    from lexweight.evaluation.relevance import evaluate as evaluate
    from lexweight.evaluation.steadiness import stability as stability
    from lexweight.explanation import Explanation as Explanation
    from lexweight.explanation import explain as explain
    from lexweight.explorer import explore as explore
    from lexweight.groups import entangle as entangle
    from lexweight.lexicon import Lexicon as Lexicon
    from lexweight.lexicon import Term as Term
    from lexweight.pipeline import run as run
    from lexweight.pipeline import weigh as weigh
    from lexweight.pipeline import weigh_all as weigh_all
    from lexweight.search.source import Hit as Hit
    from lexweight.studies import CategoryScore as CategoryScore
    from lexweight.studies import Evaluation as Evaluation
    from lexweight.studies import MethodScore as MethodScore
    from lexweight.studies import ResultsStep as ResultsStep
    from lexweight.studies import Stability as Stability
    from lexweight.studies import TermsStep as TermsStep
    from lexweight.weighted import WeightedLexicon as WeightedLexicon
    from lexweight.weighted import WeightedTerm as WeightedTerm

# Loaded on first use, so that importing lexweight loads no numeric library.
_EXPORTS = {
    "pipeline": ["run", "weigh", "weigh_all"],
    "weighted": ["WeightedLexicon", "WeightedTerm"],
    "lexicon": ["Lexicon", "Term"],
    "search.source": ["Hit"],
    "explanation": ["explain", "Explanation"],
    "evaluation.relevance": ["evaluate"],
    "evaluation.steadiness": ["stability"],
    "studies": ["Evaluation", "MethodScore", "CategoryScore", "Stability", "ResultsStep", "TermsStep"],
    "bootstrapping.corpus": ["bootstrap", "BootstrappedCorpus"],
    "bootstrapping.selection": ["CorpusDocument"],
    "bootstrapping.scoring": ["score", "Scorer", "ScoredDocument"],
    "bootstrapping.drawing": ["tuples"],
    "bootstrapping.extraction": ["extract"],
    "bootstrapping.termhood": ["Candidate"],
    "bootstrapping.expansion": ["expand", "NewTerm"],
    "bootstrapping.listing": ["Listing"],
    "groups": ["entangle"],
    "entangled": ["Entanglement", "Group", "Component"],
    "explorer": ["explore"],
    "collect.indexing": ["index", "Loaded"],
    "collect.upkeep": ["cache_info", "cache_prune", "Holding"],
    "errors": ["LexweightError", "InputError", "ServiceError", "NoEvidenceError", "DryRun"],
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}
__all__ = list(_HOMES)
__version__ = VERSION


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'lexweight' has no attribute {name!r}")
    return getattr(import_module(f"lexweight.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
