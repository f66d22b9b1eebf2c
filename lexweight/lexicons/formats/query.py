"""The best terms as a search query. A dictionary gives a line for each category: name, tab and query."""

import logging
import re
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from lexweight.lexicons.downstream import Entry, entries
from lexweight.lexicons.writing import Sheet
from lexweight.tables.headings import CATEGORY, OFF_THEME
from lexweight.text.thesaurus import Form
from lexweight.text.wildcards import has_wildcard, open_ends

log = logging.getLogger(__name__)
_MOST_CLAUSES = 1_024  # Lucene's default limit, which counts a phrase once for each field searched
_USUAL_PHRASES = 250  # unless --top says otherwise: that leaves room for four fields
_COMPLETIONS = 10  # of a wildcard that a service cannot take; so many keep a query readable
_LEAST_BOOST = 0.0001  # the last digit written
_WORD = re.compile(r"[\w*?]+(?:['’][\w*?]+)*")


class _Syntax(NamedTuple):
    field: str  # stands before the whole query
    phrase: Callable[[str], str]
    wildcards: str  # the shape of the terms whose wildcards the service takes as we do
    boosts: bool = False


def write_lucene(sheet: Sheet) -> bytes:
    return _write(sheet, _Syntax("", _lucene, r"\w[\w*?]*", boosts=True))


def write_pubmed(sheet: Sheet) -> bytes:
    """PubMed wants four characters before a wildcard."""
    return _write(sheet, _Syntax("", lambda text: f"{_quoted(text)}[tiab]", r"[^*?]{4}[^?]*"))


def write_scopus(sheet: Sheet) -> bytes:
    return _write(sheet, _Syntax("TITLE-ABS-KEY", _quoted, r".*"))


def _write(sheet: Sheet, syntax: _Syntax) -> bytes:
    lines = []
    is_dictionary = len(sheet.lexicon.categories) > 1 and CATEGORY in sheet.figures
    for name, own in entries(sheet, on_theme=True).items():
        wanted = (_expressible(entry, syntax) for entry in own if _is_wanted(entry, sheet))
        best = _best([entry for entry in wanted if entry.forms], sheet, name)
        largest = max((entry.figures.get("weight") or 0 for entry in best), default=0)
        clauses = []
        for forms, figures in best:
            queries = (_grouped("AND", [syntax.phrase(text) for text in form if text]) for form in forms)
            clause = _grouped("OR", list(dict.fromkeys(queries)))
            boost = max(figures["weight"] / largest, _LEAST_BOOST) if largest else 1
            clauses.append(f"{clause}^{boost:.4f}" if syntax.boosts else clause)
        if clauses:
            heading = f"{name}\t" if is_dictionary else ""
            lines.append(f"{heading}{syntax.field}(  {' OR '.join(clauses)}  )\n")
    return "".join(lines).encode()


def _is_wanted(entry: Entry, sheet: Sheet) -> bool:
    chosen = sheet.top or entry.figures.get("verdict") != OFF_THEME
    return bool(chosen and entry.figures.get("rank", True))


def _expressible(entry: Entry, syntax: _Syntax) -> Entry:
    """A wildcard that the service would not take gives way to what it caught most often."""
    caught = list(islice(entry.figures.get("matches") or (), _COMPLETIONS))
    forms = []
    for form in entry.forms:
        is_taken = re.fullmatch(syntax.wildcards, form.text) and not any(open_ends(form.text))
        replaced = caught and has_wildcard(form.text) and not is_taken
        forms += [Form(text, form.context) for text in caught] if replaced else [form]
    return entry._replace(forms=[form for form in forms if any(map(str.isalnum, form.text))])


def _best(ranked: Sequence[Entry], sheet: Sheet, name: str) -> Sequence[Entry]:
    phrases = 0
    for number, entry in enumerate(ranked):
        phrases += len(entry.forms)
        if phrases > _USUAL_PHRASES and number and not sheet.top:
            log.info(f"The query for {name} has its best {number:,} terms. Give --top for more or fewer.")
            return ranked[:number]
    if phrases > _MOST_CLAUSES:
        log.warning(f"The query for {name} has {phrases:,} phrases. Lucene refuses over {_MOST_CLAUSES:,}.")
    return ranked


def _grouped(operator: str, clauses: Sequence[str]) -> str:
    return clauses[0] if len(clauses) == 1 else f"({f' {operator} '.join(clauses)})"


def _lucene(text: str) -> str:
    """In quotes nothing is an operator, nor a wildcard. So a phrase with one can only ask for its words."""
    if not has_wildcard(text) or any(open_ends(text)):
        return '"{}"'.format(text.replace("\\", "\\\\").replace('"', '\\"'))
    words = (word for word in _WORD.findall(text) if word.strip("*?"))
    return _grouped("AND", [word.lower() if has_wildcard(word) else f'"{word}"' for word in words])


def _quoted(text: str) -> str:
    """PubMed and Scopus have no escapes, and ignore the punctuation in a phrase."""
    words = re.sub(r'["“”\\()\[\]{}]', " ", text).split()
    spaced = " ".join(word if has_wildcard(word) else re.sub("[*?]", " ", word) for word in words)
    return f'"{" ".join(spaced.split())}"'
