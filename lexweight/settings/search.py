"""Where and how to search, and the settings of `index` and `cache`."""

from typing import Annotated, Literal

from pydantic import Field

from lexweight.settings.base import Documents, Repeatable, Settings, TextSettings, UserPath


class SourceSettings(TextSettings):
    corpus: Documents = Field(
        None, description="Search these documents: a file, a folder, or - for standard input. Repeatable."
    )
    engine: str | None = Field(
        None,
        description="One of starter, wikipedia, searxng, brave, serper, openalex, opensearch, or a plugin.",
    )
    url: str | None = Field(
        None, repr=False, description="The service's base address; for opensearch, with the index name."
    )
    search_field: str = Field("text", description="For opensearch, the field that holds the text.")
    results: int = Field(200, ge=1, le=10_000, description="Results for each term.")
    evidence: Literal["snippets", "pages"] = Field(
        "snippets", description="Count terms in snippets or whole pages."
    )
    rate: float | None = Field(
        None, gt=0, description="Most requests a second. By default, the service's limit."
    )
    timeout: float = Field(30, gt=0, le=3600, description="Seconds that one request may take in all.")
    contact: str | None = Field(
        None, description="Your e-mail address or URL, for services that ask for one."
    )
    refresh: bool = Field(False, description="Fetch again what is cached.")
    offline: bool = Field(False, description="Use the cache alone; a miss is an error.")
    no_cache: bool = Field(False, description="Neither read nor store fetched results.")
    storage_rights: bool = Field(
        False, description="State that your plan lets you store the service's results."
    )
    dry_run: bool = Field(False, description="Say how many requests the run needs, and send none.")
    max_requests: int | None = Field(
        None, ge=0, description="Stop after this many requests to the engine, retries included."
    )
    allow_private: bool = Field(False, description="Fetch pages from addresses that are not public.")

    @property
    def is_local(self) -> bool:
        """Whether the source is a corpus on this machine, and no service."""
        return not self.engine or self.engine == "starter"


class IndexSettings(TextSettings):
    url: str = Field(
        repr=False, description="The cluster's address with the index name, as in http://localhost:9200/docs."
    )
    replace: bool = Field(False, description="Delete the index first, if lexweight made it.")
    shards: int = Field(
        1, ge=1, le=1024, description="Shards of a new index: about one for each 30 GB of text."
    )
    replicas: int = Field(1, ge=0, description="Spare copies of each shard of a new index.")


class CacheSettings(Settings):
    cache: UserPath = TextSettings.model_fields["cache"]  # type: ignore[assignment]


class PruneSettings(CacheSettings):
    engine: Annotated[tuple[str, ...], Repeatable] = Field(
        (), description="Delete this engine's results, or `pages`, and leave the rest. Repeatable."
    )
    older_than: float = Field(0, ge=0, description="Delete only what is more than this many days old.")
    dry_run: bool = Field(False, description="Say what would be deleted, and delete nothing.")
