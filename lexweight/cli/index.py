from typing import Any

import typer

import lexweight
from lexweight.cli.exits import PARTIAL
from lexweight.cli.options import Documents, with_flags
from lexweight.settings.index import IndexSettings


@with_flags(IndexSettings)
def command(documents: Documents, **options: Any) -> None:
    """Load documents into OpenSearch, for --engine opensearch."""
    loaded = lexweight.index(documents, **options)
    print(f"Loaded {loaded.documents:,} documents into {loaded.url}, which now holds {loaded.total:,}.")
    if loaded.refused:
        raise typer.Exit(PARTIAL)
