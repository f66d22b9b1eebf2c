"""The settings of `bootstrap`, `score`, `tuples`, `extract` and `expand`."""

from typing import Annotated, Literal

from pydantic import Field

from lexweight.settings.base import LexiconSettings, OutputSettings, Repeatable, TextSettings, UserPath
from lexweight.settings.weigh import RankingSettings


class DrawingSettings(OutputSettings, LexiconSettings):
    size: int = Field(3, ge=1, le=10, description="Terms in a tuple.")
    seed: int = Field(0, ge=0, description="Seed of the random draws.")
    uniform: bool = Field(False, description="Do as BootCaT does, with no weights and no filter.")


class TuplesSettings(DrawingSettings):
    count: int = Field(30, ge=1, le=10_000, description="How many tuples to draw.")


class BootstrapSettings(DrawingSettings, RankingSettings):
    documents: int = Field(100, ge=1, le=100_000, description="How many documents to collect.")
    rounds: int = Field(
        1, ge=1, le=10, description="Each round after the first adds terms from the corpus so far."
    )
    min_score: float | None = Field(
        None, ge=0, le=1, description="Drop documents that score less. By default, a twentieth of the best."
    )
    text_files: bool = Field(
        False, description="Also write a folder of text files, for AntConc or Sketch Engine."
    )


class ScoreSettings(OutputSettings, LexiconSettings):
    format: Annotated[tuple[Literal["tsv", "csv", "jsonl"], ...], Repeatable] = Field(
        ("tsv",), min_length=1, description="What to write; jsonl keeps the whole documents. Repeatable."
    )
    min_score: float = Field(0, ge=0, le=1, description="Keep only documents with at least this score.")


class ExtractSettings(OutputSettings, TextSettings):
    reference: Annotated[tuple[UserPath, ...], Repeatable] = Field(
        (), description="Contrast the texts with these documents, not with general language. Repeatable."
    )
    top: int = Field(300, ge=1, le=50_000, description="How many terms to give.")
    min_words: int = Field(1, ge=1, le=8, description="Fewest words in a term.")
    max_words: int = Field(4, ge=1, le=8, description="Most words in a term.")


class ExpandSettings(OutputSettings, RankingSettings):
    top: int = Field(100, ge=1, le=10_000, description="How many new terms to give.")
