"""Decoding, and the check that texts are in the language and not garbled."""

import json

import pytest

import lexweight
from lexweight.common.errors import InputError
from lexweight.corpora.load import load_corpus
from lexweight.settings.base import TextSettings
from tests.corpora.reading import texts
from tests.corpora.samples import ENGLISH, FRENCH, RUSSIAN


def checked(given, **options):
    return [document.text for document in load_corpus(given, TextSettings.of(options)).documents()]


@pytest.mark.parametrize(
    ("text", "encoding", "language"),
    [
        ("niño", "cp1252", "es"),
        ("Schrödinger", "cp1252", "en"),
        ("łąka", "cp1250", "pl"),
        ("КОМЕТА\nОРБИТА\n" * 50, "cp1251", "ru"),
        (RUSSIAN * 2, "cp866", "ru"),
        ("ışık", "cp1254", "tr"),
        ("山水和彗星的轨道", "gb18030", "zh"),
    ],
)
def test_plain_text_may_be_in_the_code_page_of_its_language(save, text, encoding, language):
    assert checked(save("a.txt", text.encode(encoding)), language=language) == [text]


def test_utf8_with_a_stray_byte_is_refused_even_in_one_file_of_many(save):
    for number in range(40):
        save(f"{number}.txt", FRENCH)
    path = save("stray.txt", b"l\x92an " + "une étoile".encode())
    with pytest.raises(InputError, match=r"stray.txt is garbled.*'Ã©toile'.*--encoding utf-8"):
        checked(path.parent, language="fr")
    assert checked(path.parent, language="fr", encoding="utf-8")[-1] == "l\ufffdan une étoile"


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.jsonl", json.dumps({"text": FRENCH}, ensure_ascii=False).encode("cp1252"), {"language": "fr"}),
        ("a.html", f"<meta charset='utf-8'><p>{FRENCH}".encode("cp1252"), {"language": "fr"}),
        ("twice.txt", FRENCH.encode().decode("latin-1"), {"language": "fr"}),
        ("named.txt", FRENCH, {"language": "fr", "encoding": "cp1252"}),
        ("mac.txt", FRENCH.encode("mac-roman"), {"language": "fr"}),
        ("koi8.txt", RUSSIAN.encode("koi8-r"), {"language": "ru"}),
        ("unnamed.txt", RUSSIAN.encode("cp1251"), {}),
    ],
)
def test_garbled_texts_are_refused(save, name, content, options):
    with pytest.raises(InputError, match=f"{name} is garbled.*--encoding"):
        checked(save(name, content), **options)


@pytest.mark.parametrize("options", [{}, {"language": "en"}, {"language": "es"}])
def test_another_language_is_refused_with_its_words(write_corpus, options):
    path = write_corpus([FRENCH] * 3)
    with pytest.raises(InputError, match=r"is in 'fr', not '..'.*'de'.*--language fr"):
        lexweight.weigh(["comète", "glace"], corpus=path, **options)
    assert lexweight.weigh(["comète", "glace"], corpus=path, check_texts=False, **options)["glace"].results


def test_the_language_is_taken_from_the_texts_where_no_lexicon_has_one(caplog):
    caplog.set_level("INFO")
    prose = [f"{FRENCH} {number}" for number in range(5)]
    assert lexweight.extract(prose) == lexweight.extract(prose, language="fr")
    assert "The texts are in 'fr'" in caplog.text


@pytest.mark.parametrize(
    ("given", "options"),
    [
        (["Une étoile et une comète."], {}),
        ([f"BRCA{n} TP{n} kinase ligand{n} de novo in vitro Müller µm kΩ" for n in range(60)], {}),
        ([" ".join(a + b + c for a in "bdklm" for b in "aeiou" for c in ("ba", "ki", "to"))] * 5, {}),
        ([FRENCH] * 6 + [ENGLISH] * 4, {}),
        ([RUSSIAN] * 5 + [ENGLISH] * 13 + [FRENCH] * 2, {"language": "fr"}),
        ([ENGLISH] * 20 + [FRENCH.encode().decode("latin-1")[:60]], {}),
        ([FRENCH], {"language": "ty"}),
    ],
    ids=["tiny", "technical", "made up", "partly foreign", "a minority", "one garbled", "unknown language"],
)
def test_what_must_pass(given, options):
    assert checked([{"text": text} for text in given], **options) == given


def test_a_corpus_is_searched_further_before_it_is_refused(write_corpus):
    path = write_corpus([ENGLISH * 10] * 800 + [FRENCH * 10] * 200)
    assert len(checked(path, language="fr")) == 1000


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.html"])
def test_the_limit_counts_characters_not_bytes(save, monkeypatch, name):
    for module in ("shard", "records"):
        monkeypatch.setattr(f"lexweight.corpora.{module}.MAX_DOCUMENT", 100_000)
    text = "星" * 90_000
    assert texts(save(name, json.dumps({"text": text}) if "json" in name else text)) == [text]
