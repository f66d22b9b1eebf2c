"""`explore`: the entanglement of document groups, in a browser."""

import threading
import webbrowser
from contextlib import suppress
from typing import Any

from lexweight.explorer.server import Server
from lexweight.explorer.session import Session
from lexweight.groups import measure_collection
from lexweight.groups.collection import DocumentsInput, find_origin, load_collection
from lexweight.settings.entangle import ExploreSettings


def explore(documents: DocumentsInput = None, **options: Any) -> None:
    """Serve the explorer on this machine until interrupted. Documents are given as to `entangle`."""
    settings = ExploreSettings.of(options)
    origin = find_origin(documents, settings)
    with Server(settings.port) as server:  # first, so that a busy port costs no waiting
        collection = load_collection(origin, settings)
        server.session = Session(collection, measure_collection(collection, settings))
        with suppress(KeyboardInterrupt):
            print(f"The explorer is at {server.url} (Ctrl-C stops it).", flush=True)
            if settings.browser:  # some browsers return only when they are closed
                threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
            server.serve_forever()
