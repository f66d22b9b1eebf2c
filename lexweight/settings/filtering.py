"""The settings of `score` and `filter`."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from lexweight.common.batches import CORES
from lexweight.settings.base import LexiconSettings, OutputSettings, Repeatable

Contrast = Literal["auto", "input", "general"]


class ScorerSettings(LexiconSettings):
    counts: bool = Field(False, description="Count the mentions of each category's terms, with no weights.")


class ScoreSettings(OutputSettings, ScorerSettings):
    format: Annotated[tuple[Literal["tsv", "csv", "xlsx", "jsonl"], ...], Repeatable] = Field(
        ("tsv",), min_length=1, description="What to write; jsonl keeps the whole documents. Repeatable."
    )
    min_score: float = Field(
        0, ge=0, le=1, description="Keep only documents with at least this score, in some category."
    )


class FilterSettings(OutputSettings, LexiconSettings):
    min_score: float | None = Field(
        None, ge=0, le=1, description="Keep documents with at least this score. By default 0.5; 0 keeps all."
    )
    top: int | None = Field(None, ge=1, description="Keep this many of the best documents instead.")
    contrast: Contrast = Field(
        "auto",
        description="What the theme is told from: the rest of the input, or general language if the input "
        "is all on theme.",
    )
    sample: int = Field(100_000, ge=100, le=2_000_000, description="Documents to learn the theme from.")
    seed: int = Field(0, ge=0, description="Seed of that sample.")
    workers: int | None = Field(
        None, ge=1, description="Processes to use. By default, and at most, one a core."
    )
    cluster: str | None = Field(
        None, min_length=1, description="Run on the Dask cluster whose scheduler has this address."
    )

    @model_validator(mode="after")
    def _no_rivals(self) -> Self:
        if self.top and self.min_score is not None:
            raise ValueError("--min-score and --top both say what to keep. Leave one out.")
        if self.workers and self.cluster:
            raise ValueError("A --cluster has its own workers. Leave out --workers.")
        return self

    @property
    def processes(self) -> int:
        return min(self.workers or CORES, CORES)
