from typing import Any

import lexweight
from lexweight.cli.options import LexiconFile, with_flags
from lexweight.cli.printing import print_table, print_written
from lexweight.settings.bootstrapping import ExpandSettings

_SHOWN = 15


@with_flags(ExpandSettings)
def command(lexicon: LexiconFile, **options: Any) -> None:
    """Suggest terms that a lexicon lacks."""
    terms = lexweight.expand(lexicon, **options)
    print(f"{lexicon.stem}: {len(terms):,} new terms.")
    rows = [(row.term[:50], f"{row.score:.3f}", ", ".join(row.supporters)[:50]) for row in terms[:_SHOWN]]
    print_table(("term", "score", "found with"), rows, "<><")
    print_written(terms.files)
