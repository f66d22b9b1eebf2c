from typing import Any

from lexweight.cli.entangle import Documents
from lexweight.cli.options import with_flags
from lexweight.settings.entangle import ExploreSettings


@with_flags(ExploreSettings)
def command(documents: Documents = None, **options: Any) -> None:
    """Explore the entanglement of document groups in a browser."""
    from lexweight.explorer import explore

    explore(documents, **options)
