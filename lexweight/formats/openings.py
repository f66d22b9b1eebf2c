"""`weigh sky.txt` and `entangle sky.jsonl` name their files alike, and must not replace each other's."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from lexweight.errors import InputError

_OPENINGS = {
    "weigh": rb'^term\tweight\t|^\{"terms":|"lexweight [^ "]+ weights\.html"|"graph" attr.name="lexicon"',
    "entangle": rb'^group\tcomponent\t|^\{"groups":|"lexweight [^ "]+ entanglement/|attr.name="homogeneity"',
}


def refuse_replacing(outputs: Iterable[Path], written_by: Literal["weigh", "entangle"]) -> None:
    for path in outputs:
        with suppress(OSError), path.open("rb") as file:
            if re.search(_OPENINGS[written_by], file.read(1000)):
                raise InputError(
                    f"{path} holds the results of {written_by}. Choose another --out, or delete it."
                )
