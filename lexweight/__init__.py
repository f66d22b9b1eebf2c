"""Weigh the terms of a lexicon by how well they pin down its theme."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lexweight.version import VERSION

if TYPE_CHECKING:
    from lexweight.bootstrapping.corpus import bootstrap as bootstrap
    from lexweight.bootstrapping.drawing import tuples as tuples
    from lexweight.bootstrapping.expansion import expand as expand
    from lexweight.bootstrapping.extraction import extract as extract
    from lexweight.bootstrapping.scoring import score as score
    from lexweight.collect.indexing import index as index
    from lexweight.collect.upkeep import cache_info as cache_info
    from lexweight.collect.upkeep import cache_prune as cache_prune
    from lexweight.errors import DryRun as DryRun
    from lexweight.errors import InputError as InputError
    from lexweight.errors import LexweightError as LexweightError
    from lexweight.errors import NoEvidenceError as NoEvidenceError
    from lexweight.errors import ServiceError as ServiceError
    from lexweight.evaluation.relevance import evaluate as evaluate
    from lexweight.evaluation.steadiness import stability as stability
    from lexweight.explanation import explain as explain
    from lexweight.explorer import explore as explore
    from lexweight.groups import entangle as entangle
    from lexweight.lexicon import Lexicon as Lexicon
    from lexweight.lexicon import Term as Term
    from lexweight.pipeline import run as run
    from lexweight.pipeline import weigh as weigh
    from lexweight.pipeline import weigh_all as weigh_all
    from lexweight.search.source import Hit as Hit
    from lexweight.weighted import WeightedLexicon as WeightedLexicon
    from lexweight.weighted import WeightedTerm as WeightedTerm

# Loaded on first use, so that importing lexweight loads no numeric library.
_HOMES = {
    "run": "pipeline",
    "weigh": "pipeline",
    "weigh_all": "pipeline",
    "WeightedLexicon": "weighted",
    "WeightedTerm": "weighted",
    "DryRun": "errors",
    "InputError": "errors",
    "LexweightError": "errors",
    "NoEvidenceError": "errors",
    "ServiceError": "errors",
    "Lexicon": "lexicon",
    "Term": "lexicon",
    "Hit": "search.source",
    "explain": "explanation",
    "evaluate": "evaluation.relevance",
    "stability": "evaluation.steadiness",
    "bootstrap": "bootstrapping.corpus",
    "score": "bootstrapping.scoring",
    "tuples": "bootstrapping.drawing",
    "extract": "bootstrapping.extraction",
    "expand": "bootstrapping.expansion",
    "entangle": "groups",
    "explore": "explorer",
    "index": "collect.indexing",
    "cache_info": "collect.upkeep",
    "cache_prune": "collect.upkeep",
}
__all__ = list(_HOMES)
__version__ = VERSION


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'lexweight' has no attribute {name!r}")
    return getattr(import_module(f"lexweight.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
