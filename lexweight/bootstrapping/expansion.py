"""`expand`: terms that a lexicon's own results are full of, and that it lacks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from lexweight.arrays import Floats
from lexweight.bootstrapping.listing import Listing
from lexweight.bootstrapping.pool import best_results
from lexweight.bootstrapping.termhood import Candidate, key_terms
from lexweight.bootstrapping.theme import styled
from lexweight.document import titled
from lexweight.errors import NoEvidenceError
from lexweight.files import check_outputs, write_files
from lexweight.formats.cells import delimited
from lexweight.formats.lexicons import LexiconInput
from lexweight.collect.sources import open_source
from lexweight.lexicon import Lexicon, Term
from lexweight.pipeline import load_weighable, weigh_on
from lexweight.search.source import Source
from lexweight.settings.bootstrapping import ExpandSettings
from lexweight.settings.weigh import RankingSettings
from lexweight.text.language import Language
from lexweight.text.phrases import term_queries
from lexweight.weighted import WeightedLexicon

_MOST_TEXTS = 20_000


def weigh_one(source: Source, lexicon: Lexicon, settings: RankingSettings) -> WeightedLexicon:
    (outcome,) = weigh_on(source, [lexicon], settings)
    if isinstance(outcome, NoEvidenceError):
        raise outcome
    return outcome
