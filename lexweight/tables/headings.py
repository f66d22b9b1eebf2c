"""What the names of columns say about them."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from typing import Final

from lexweight.tables.language_names import CODES

FIGURES = ("weight", "score", "rank", "status", "results")  # after `term`, in every output
ON_THEME: Final = "on-theme"  # in the column `verdict`
OFF_THEME: Final = "off-theme"
CATEGORY = "category"
OTHER_IDS = "other_ids"  # of further entries with the same term

_TERM = """term terms terme termes término términos termino termo termos termine termini begriff begriffe
benennung terminus термин 术语 用語 용어 مصطلح preflabel preferredlabel preferredterm headword"""
_LABEL = """label labels name word words keyword keywords keyphrase phrase expression lemma entry concept
descriptor heading mot mots motclé nom libellé palabra nombre wort stichwort parola palavra woord слово 词
词语 単語"""
_OTHER = """id uri url identifier slug code definition définition definición def description gloss note notes
comment comments commentaire context example examples source category catégorie domain subject type pos
frequency freq count language lang alternatives synonyms synonym reason provenance"""
TERM, LABEL, OTHER = (frozenset(names.split()) for names in (_TERM, _LABEL, _OTHER))
OTHER |= frozenset(FIGURES)
TERM_OR_LABEL = TERM | LABEL

_WORD = re.compile(r"[^\s_.:@/()\[\]-]+")
# A script and a region, as in `zh-Hans-CN` and `es-419`.
_SUBTAGS = re.compile(r"(latn|cyrl|hans|hant|arab|jpan|hira|kana|kore|hang|deva)? ?((?!id)[a-z]{2}|\d{3})?")


def plain(heading: str) -> str:
    """The same for `Pref Label`, `pref_label` and `skos:prefLabel`."""
    return "".join(_words(heading))


def language_of(heading: str) -> str | None:
    """The language of a column that is headed like `fr`, `French`, `fr-CA` or `term (fr)`."""
    words = _words(heading)
    if "".join(words[:-1]) in TERM_OR_LABEL:
        words = words[-1:]
    words = [word for word in words if word not in TERM_OR_LABEL]
    return CODES.get(words[0]) if words and _SUBTAGS.fullmatch(" ".join(words[1:])) else None


def is_weighed(header: Collection[str]) -> bool:
    return all(name in header for name in FIGURES)


def is_ours(header: Sequence[str]) -> bool:
    """Whether these are the columns of one of our own outputs."""
    return is_weighed(header) or (len(header) > 2 and (header[0], header[-1]) == ("term", "provenance"))


def _words(heading: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", heading[:200]).lower().removeprefix("skos:"))
