"""What becomes of a lexicon's own columns beside new figures."""

from collections.abc import Collection

from lexweight.lexicons.lexicon import Lexicon
from lexweight.tables import headings
from lexweight.tables.headings import CATEGORY, OFF_THEME, ON_THEME

# What `weigh` writes afresh on every run, and what of that version 0.1.0 did not write.
_COUNTS = {"occurrences", "documents"}
_SINCE_0_2 = {"verdict", "on_theme", "belongs_in", *_COUNTS, "matches"}
_FRESH = {*headings.FIGURES, "rank_best", "rank_worst", "reason", "provenance", *_SINCE_0_2}
_STATUSES = {"ok", "thin", "no-results", "failed", ""}  # a row that the user added has none
_VERDICTS = {ON_THEME, OFF_THEME, ""}


class OwnColumns:
    """Those of an earlier `weigh` are replaced. The user's are kept, with a prefix if the name is taken."""

    def __init__(self, lexicon: Lexicon, figures: Collection[str]) -> None:
        self._names = dict.fromkeys(name for term in lexicon.terms for name in term.row)
        self.taken = {*_FRESH, "labels", *figures}
        self.stale = _stale(lexicon, self._names) | ({CATEGORY} & self.taken)

    def carried(self) -> dict[str, str]:
        """Those that come along, and their names in the output: `status` is `input_status`."""
        kept = (name for name in self._names if name not in self.stale)
        taken = self.taken | {"term", "id", "alternatives"}
        return {name: self.prefixed(name) if name.lower() in taken else name for name in kept}

    def prefixed(self, name: str) -> str:
        name = f"input_{name}"
        return self.prefixed(name) if name in self._names else name


def _stale(lexicon: Lexicon, names: Collection[str]) -> set[str]:
    statuses = _values(lexicon, "status")
    # A format that leaves out empty cells has no `rank` if no term was ranked.
    if (
        not (headings.is_weighed(names) or (lexicon.version and {"status", "results"} <= set(names)))
        or statuses - _STATUSES
    ):
        return {"weight", "provenance"} if lexicon.version else {"weight"}
    if lexicon.version:
        has_verdicts = not lexicon.version.startswith("0.1.")
    else:
        has_verdicts = "verdict" in names and _values(lexicon, "verdict") <= _VERDICTS
    if not has_verdicts:
        return _FRESH - _SINCE_0_2 - (set() if "failed" in statuses else {"reason"})
    # Not every run writes these, so the user may have added one.
    has_counts = set(names) >= _COUNTS
    has_wildcards = any(
        "*" in label or "?" in label for term in lexicon for label in (term.label, *term.alternatives)
    )
    return _FRESH - (set() if has_counts else _COUNTS) - (set() if has_wildcards else {"matches"})


def _values(lexicon: Lexicon, column: str) -> set[str]:
    return {term.row.get(column, "") for term in lexicon.terms}
