from pathlib import Path
from typing import Annotated, Any

import typer

import lexweight
from lexweight.cli.options import with_flags
from lexweight.settings.index import IndexSettings


@with_flags(IndexSettings)
def command(
    documents: Annotated[list[Path], typer.Argument(help="JSON Lines, CSV or a folder.")], **options: Any
) -> None:
    """Load documents into OpenSearch, for --engine opensearch."""
    loaded = lexweight.index(documents, **options)
    print(f"Loaded {loaded.documents:,} documents into {loaded.url}, which now holds {loaded.total:,}.")
    if loaded.refused:
        raise typer.Exit(3)
