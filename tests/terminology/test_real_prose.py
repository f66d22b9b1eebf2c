"""`extract` on the starter corpus: a floor for its precision, and the faults that only real prose shows."""

from functools import cache
from pathlib import Path

import pytest

import lexweight
from lexweight.corpora.starter import starter_documents
from lexweight.settings.base import TextSettings
from lexweight.terminology.coefficients import NAME, TERM
from lexweight.text.language import Language

MATHEMATICS = {"en": "Mathematics", "fr": "Mathématiques"}


@cache
def articles(language):
    return list(starter_documents(language))


def mathematics(language):
    return [one.text for one in articles(language) if one.fields["category"] == MATHEMATICS[language]]


def precision(terms, code):
    language = Language.of(TextSettings(language=code))
    lines = Path(__file__).with_name(f"mathematics.{code}.txt").read_text(encoding="utf-8").splitlines()
    labelled = "".join(line for line in lines if not line.startswith("#")).split(";")
    found, right = (
        [tuple(language.lemmas(language.tokens(one))) for one in own] for own in (terms, labelled)
    )
    return sum(term in right for term in found) / len(found)


# Each floor is 0.04 under what was measured. Before lowering one, see if the newcomers only lack a label.
@pytest.mark.parametrize(("language", "floor"), [("en", 0.85), ("fr", 0.74)])
def test_the_first_hundred_are_mostly_terms(language, floor):
    rows = lexweight.extract(mathematics(language), language=language, top=100)
    assert len(rows) == 100 and precision([row.term for row in rows], language) >= floor


def test_the_model_has_at_most_fifty_coefficients():
    assert len(TERM) + len(NAME) <= 50


def test_every_example_shows_its_term():
    rows = lexweight.extract(mathematics("en"))

    def letters(text):
        return "".join(filter(str.isalnum, text)).casefold()

    for row in rows:
        assert any(letters(own) in letters(row.example) for own in (row.term, *row.variants)), row
        assert len(row.example) <= 242


def test_a_stray_document_does_not_outweigh_the_rest():
    stray = (
        "The dorsal fin of the orca is tall. In males, the dorsal fin is straight, and the blowhole is wide. "
        "A calf has a soft dorsal fin. Whalers knew the orca by its dorsal fin and by its blowhole. "
    )
    terms = [row.term for row in lexweight.extract([*mathematics("en"), stray * 8])]
    assert not {"dorsal fin", "orca", "blowhole"} & set(terms)
    assert "dorsal fin" in [row.term for row in lexweight.extract([stray * 8])]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_texts_in_two_languages_give_the_terms_of_one(language, caplog):
    bilingual = [f"{one} {other}" for one, other in zip(mathematics("en"), mathematics("fr"), strict=False)]
    rows = lexweight.extract(bilingual, language=language, top=50)
    assert precision([row.term for row in rows], language) >= 0.7
    assert "For its terms, give --language" in caplog.text


def test_the_language_is_that_of_the_texts_and_goes_with_the_list(tmp_path):
    rows = lexweight.extract(mathematics("fr"), top=40, out=tmp_path)
    assert "espace vectoriel" in {row.term.lower() for row in rows} | {
        own for row in rows for own in row.variants
    }
    assert lexweight.weigh(rows.files[0], corpus=mathematics("fr")).provenance["language"] == "fr"


def test_one_short_text_gives_a_few_good_terms():
    text = next(one.text for one in articles("en") if one.title == "Photosynthesis")
    terms = [row.term for row in lexweight.extract([text])]
    assert "photosynthesis" in terms and len(terms) <= 8
    assert not {"typically", "necessary", "convert"} & set(terms)


@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        ("en", {"skin rash", "incubation period", "immune system", "side effects"}),
        ("fr", {"éruption cutanée", "période d'incubation", "système immunitaire", "effets indésirables"}),
    ],
)
def test_ten_sentences_give_the_phrases_that_they_repeat(language, phrases):
    leaflet = Path(__file__).parents[2] / "examples/leaflet.tmx"
    assert {row.term for row in lexweight.extract(leaflet, language=language) if " " in row.term} == phrases


def test_modifiers_and_clauses_are_no_terms():
    terms = {row.term.lower() for row in lexweight.extract(mathematics("en"), top=150)}
    assert not terms & {"mathematical", "algebraic", "euclidean", "three-dimensional", "denoted"}
    frames = ["Chaque {} prend les mesures.", "Un {} prend la décision.", "Selon cet {}, il le faut."]
    texts = [*mathematics("fr"), *(frame.format("État membre") for frame in frames * 10)]
    assert "État membre prend" not in {row.term for row in lexweight.extract(texts, language="fr")}
