"""The settings of `index`."""

from pydantic import Field

from lexweight.settings.base import TextSettings


class IndexSettings(TextSettings):
    url: str = Field(
        repr=False, description="The cluster's address with the index name, as in http://localhost:9200/docs."
    )
    replace: bool = Field(False, description="Delete the index first, if lexweight made it.")
    shards: int = Field(
        1, ge=1, le=1024, description="Shards of a new index: about one for each 30 GB of text."
    )
    replicas: int = Field(1, ge=0, description="Spare copies of each shard of a new index.")
