"""Long texts are worked on in parts, which must not show in the terms."""

import pytest

import lexweight
from lexweight.terminology import numbering
from lexweight.text import words
from tests.terminology.test_real_prose import mathematics

CHINESE = [
    "黑洞的质量很大。",
    "天文学家用射电望远镜观测黑洞。",
    "",
    "射电望远镜发现了脉冲星。",
    "脉冲星是中子星。",
] * 20


@pytest.mark.parametrize(("language", "texts"), [("en", mathematics("en")), ("zh", CHINESE)])
def test_small_parts_give_the_same_terms(monkeypatch, language, texts):
    whole = list(lexweight.extract(texts, language=language))
    monkeypatch.setattr(numbering, "_PART", 100)
    monkeypatch.setattr(words, "_BLOCK", 30)
    assert list(lexweight.extract(texts, language=language)) == whole
