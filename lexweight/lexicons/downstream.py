"""A sheet's terms as another tool is to search for them: in a dictionary of its own, or in a query."""

import re
from typing import Any, NamedTuple

from lexweight.lexicons.writing import Sheet, rows
from lexweight.tables.headings import CATEGORY, OFF_THEME
from lexweight.text.thesaurus import Form, label_forms

_BLANK = re.compile(r"[\s\0-\x1f\x7f-\x9f\ufeff\ufffe\uffff]+")


class Entry(NamedTuple):
    forms: list[Form]  # each on one line
    figures: dict[str, Any]


def entries(sheet: Sheet, on_theme: bool) -> dict[str, list[Entry]]:
    """By category, or else under the lexicon's name. `on_theme` leaves out the labels that are not."""
    # A heading keeps its qualifier if any term of the lexicon has the same words, written or not.
    terms = {term.labels: term for term in (*sheet.lexicon.terms, *sheet.terms)}
    forms = dict(zip(terms, label_forms(list(terms.values())), strict=True))
    found: dict[str, list[Entry]] = {}
    for row in rows({"term": sheet.terms, **sheet.figures, **sheet.details}):
        labels = forms[row["term"].labels]
        off = {one["label"] for one in row.get("labels") or () if on_theme and one["verdict"] == OFF_THEME}
        kept = [form for label, own in labels.items() if label not in off for form in own]
        # A concept that is on theme as a whole keeps its name, at least.
        written = kept or labels[row["term"].label]
        tidy = dict.fromkeys(Form(one_line(form.text), one_line(form.context)) for form in written)
        name = one_line(row.get(CATEGORY) or sheet.lexicon.name)
        found.setdefault(name, []).append(Entry([form for form in tidy if form.text], row))
    return found


def one_line(text: str) -> str:
    return _BLANK.sub(" ", text).strip()
