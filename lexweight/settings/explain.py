"""The settings of `explain`."""

from pydantic import Field

from lexweight.settings.weigh import RankingSettings


class ExplainSettings(RankingSettings):
    lines: int = Field(8, ge=0, description="Concordance lines to give on theme, and as many off theme.")
