from typing import Any

import lexweight
from lexweight.cli.options import DocumentsOrStarter, with_flags
from lexweight.settings.entangle import ExploreSettings


@with_flags(ExploreSettings)
def command(documents: DocumentsOrStarter = None, **options: Any) -> None:
    """Explore the entanglement of document groups in a browser."""
    lexweight.explore(documents, **options)
