"""The settings of `cache info` and `cache prune`."""

from typing import Annotated

from pydantic import Field

from lexweight.settings.base import Repeatable, Settings, TextSettings, UserPath


class CacheSettings(Settings):
    cache: UserPath = TextSettings.model_fields["cache"]  # type: ignore[assignment]


class PruneSettings(CacheSettings):
    engine: Annotated[tuple[str, ...], Repeatable] = Field(
        (), description="Delete this engine's results, or `pages`, and leave the rest. Repeatable."
    )
    older_than: float = Field(0, ge=0, description="Delete only what is more than this many days old.")
    dry_run: bool = Field(False, description="Say what would be deleted, and delete nothing.")
