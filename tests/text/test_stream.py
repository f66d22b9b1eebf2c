from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexweight.text.language import Language
from lexweight.text.stream import tokenize

PARTS = [
    *"aAsS3 .,:;-–+#*'’()/_\"&!\n\r\t\0\u00ad\u200b\u0301\ue000é黑洞。の",
    "NET",
    "Star",
    "\0" * 8,
    "gravita-\ntional",
    " . ",
    *["U.S.", "Ph.D", "neb-", "ula", "aster\u2010", "oid", "  ", "혜성", "은", "タイ", "ル", "น้ำ"],
]
TEXTS = st.lists(st.lists(st.sampled_from(PARTS), max_size=14).map("".join), max_size=30)


@pytest.mark.parametrize("code", ["en", "zh", "ja", "ko", "th"])
@settings(max_examples=200)
@given(TEXTS)
def test_the_bulk_tokenizer_gives_what_the_plain_one_does(code, texts):
    language = Language(code)
    stream = tokenize(texts, language)
    for number, text in enumerate(texts):
        tokens = stream.read(*stream.bounds[number : number + 2])
        assert [stream.vocabulary.forms[token] for token in tokens] == [*language.tokens(text), "."]
        assert len(list(language.spans(text))) == stream.lengths[number]


def test_texts_of_many_batches_and_long_words_keep_their_tokens():
    random, language = Random(0), Language("fr")
    # Alike but for one letter, at every length at which a key is made in another way.
    words = [
        f"{'x' * before}{letter}{'x' * after}"
        for before, after in product(range(0, 60, 3), range(0, 60, 4))
        for letter in ("a", "b", "é", "я", "a;b")
    ]
    words += [f"w{number}" for number in range(50_000)]
    texts = [" ".join(random.choices(words, k=500)) for _ in range(2_200)]
    stream = tokenize(texts, language)
    forms = stream.vocabulary.forms
    assert len(set(forms)) == len(forms)
    for number in range(0, len(texts), 20):
        tokens = stream.read(*stream.bounds[number : number + 2])
        assert [forms[token] for token in tokens] == [*language.tokens(texts[number]), "."]
