# Generated: run `make generate`.
"""The settings as keyword arguments, for type checkers and editors."""

from collections.abc import Iterable, Sequence
from typing import Literal, TypedDict

from lexweight.common.inputs import DocumentsInput, LexiconInput, Location


class TextOptions(TypedDict, total=False):
    language: str
    encoding: str | None
    text_field: str | None
    title_field: str | None
    id_field: str | None
    check_texts: bool
    cache: Location


class LexiconOptions(TextOptions, total=False):
    column: str | int | Sequence[str | int]
    alternatives: bool
    categories: bool
    category: str | None
    category_level: int | None


class OutputOptions(TypedDict, total=False):
    out: Location
    overwrite: bool


class SourceOptions(TextOptions, total=False):
    corpus: DocumentsInput | None
    engine: str | None
    url: str | None
    search_field: str
    results: int
    evidence: Literal["snippets", "pages"]
    rate: float | None
    timeout: float
    contact: str | None
    refresh: bool
    offline: bool
    no_cache: bool
    storage_rights: bool
    dry_run: bool
    max_requests: int | None
    allow_private: bool


class RankingOptions(SourceOptions, LexiconOptions, total=False):
    method: Literal["cohesion", "pagerank", "walk", "indegree", "normalized-indegree"]
    reference: DocumentsInput | None


class DrawingOptions(OutputOptions, LexiconOptions, total=False):
    size: int
    seed: int
    uniform: bool


class TuplesOptions(DrawingOptions, total=False):
    count: int


class BootstrapOptions(DrawingOptions, RankingOptions, total=False):
    documents: int
    rounds: int
    min_score: float | None
    min_words: int | None
    allow_site: str | Sequence[str]
    deny_site: str | Sequence[str]
    text_files: bool


class ExportOptions(OutputOptions, total=False):
    format: (
        Literal[
            "tsv",
            "csv",
            "json",
            "xlsx",
            "tbx",
            "skos",
            "graphml",
            "dic",
            "yml",
            "lucene",
            "pubmed",
            "scopus",
            "html",
        ]
        | Sequence[str]
    )
    top: int | None
    min_score: float | None
    on_theme: bool
    quotes: bool


class WeighOptions(ExportOptions, RankingOptions, total=False):
    intervals: bool


class RunOptions(WeighOptions, total=False):
    lexicon: Location | Sequence[str]


class CollectionOptions(LexiconOptions, total=False):
    engine: Literal["starter"] | None
    group_by: str | Iterable[object] | None
    terms_field: str | None
    separator: str | None
    lexicon: LexiconInput | None
    ignore_terms: str | Sequence[str]


class EntangleOptions(OutputOptions, CollectionOptions, total=False):
    format: Literal["tsv", "json", "graphml", "html"] | Sequence[str]


class ExploreOptions(CollectionOptions, total=False):
    port: int
    browser: bool


class ScorerOptions(LexiconOptions, total=False):
    counts: bool


class ScoreOptions(OutputOptions, ScorerOptions, total=False):
    format: Literal["tsv", "csv", "xlsx", "jsonl"] | Sequence[str]
    min_score: float


class FilterOptions(OutputOptions, LexiconOptions, total=False):
    min_score: float | None
    top: int | None
    contrast: Literal["auto", "input", "general"]
    sample: int
    seed: int
    workers: int | None
    cluster: str | None


class IndexOptions(TextOptions, total=False):
    url: str
    replace: bool
    shards: int
    replicas: int


class CacheOptions(TypedDict, total=False):
    cache: Location


class PruneOptions(CacheOptions, total=False):
    engine: str | Sequence[str]
    older_than: float
    dry_run: bool


class StudyOptions(OutputOptions, total=False):
    format: Literal["tsv", "csv", "json", "html"] | Sequence[str]
    seed: int


class EvaluateOptions(StudyOptions, TextOptions, total=False):
    engine: Literal["starter"] | None
    setting: Literal["general", "own", "long", "dictionary"]
    label_field: str
    method: Literal["cohesion", "pagerank", "walk", "indegree", "normalized-indegree"] | Sequence[str]
    terms: int
    results: int
    splits: int | None
    categories: int | None


class StabilityOptions(StudyOptions, RankingOptions, total=False):
    pass


class TermListOptions(OutputOptions, total=False):
    format: (
        Literal[
            "tsv",
            "csv",
            "json",
            "xlsx",
            "tbx",
            "skos",
            "graphml",
            "dic",
            "yml",
            "lucene",
            "pubmed",
            "scopus",
            "html",
        ]
        | Sequence[str]
    )


class ExtractOptions(TermListOptions, TextOptions, total=False):
    reference: DocumentsInput | None
    stop_list: LexiconInput | None
    top: int
    min_words: int
    max_words: int


class ExpandOptions(TermListOptions, RankingOptions, total=False):
    top: int


class ExplainOptions(RankingOptions, total=False):
    lines: int
