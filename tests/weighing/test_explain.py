import random
import re
import unicodedata

import pytest

import lexweight
from lexweight import Lexicon, Term
from tests.search.web.service import quick_retries, service  # noqa: F401

SKY = ["planet", "orbit", "comet", "telescope", "asteroid", "crater"]
TERMS = [*SKY, "mercury", "zzyzx"]


@pytest.fixture
def corpus(write_corpus):
    chance = random.Random(0)
    sky = ["the " + " and the ".join(chance.sample(SKY, 4)) for _ in range(60)]
    return write_corpus(
        [
            *sky,
            *(f"Probe {n} reached Mercury, like {text}." for n, text in enumerate(sky[:10])),
            *(f"In flask {n} the toxic metal mercury forms an amalgam." for n in range(10)),
        ]
    )


def test_an_ambiguous_term_is_parted_into_its_senses(corpus):
    found = lexweight.explain(TERMS, "mercury", corpus=corpus, lines=3)
    assert (found.on_theme.results, found.off_theme.results) == (10, 10)
    assert set(found.off_theme.about) == {"amalgam", "flask", "forms", "metal", "toxic"}
    assert [quote.line.match for quote in found.on_theme.quotes] == ["Mercury"] * 3
    assert [quote.line.after for quote in found.off_theme.quotes] == [" forms an amalgam."] * 3
    assert found.forms == {"Mercury": 10, "mercury": 10}
    assert {name for name, _ in found.supporters} == set(SKY)


def test_one_share_on_theme_is_shown(cli, corpus, tmp_path):
    (tmp_path / "terms.txt").write_text("\n".join(TERMS))
    shown = cli("explain", "terms.txt", "mercury", "--corpus", corpus).stdout
    assert re.findall(r"\d+%", shown) == [f"{lexweight.weigh(TERMS, corpus=corpus)['mercury'].on_theme:.0%}"]
    assert re.findall(r"\n\n(\w+ theme), about", shown) == ["On theme", "Off theme"]


def test_the_rank_is_that_of_weigh(corpus):
    found = lexweight.explain(TERMS, "comet", corpus=corpus)
    assert found.term == lexweight.weigh(TERMS, corpus=corpus, intervals=True)["comet"]
    assert found.ranked == 7


def test_lines_come_from_different_articles_first(write_corpus):
    records = [{"title": title, "text": f"comet orbit {'far ' * n}"} for n, title in enumerate("AAAB")]
    found = lexweight.explain(["comet", "orbit"], "comet", corpus=write_corpus(records), lines=2)
    side = max(found.on_theme, found.off_theme, key=lambda side: side.results)
    assert [quote.hit.title for quote in side.quotes] == ["A", "B"]


def test_lines_are_aligned_on_the_term_in_any_script_and_stay_text(cli, write_corpus, tmp_path):
    starts = ["", "黑洞的质量 ", "e\u0301toile ", "\x1b]0;title\x07 ", "很长的句子" * 30 + " ", "word " * 40]
    corpus = write_corpus([f"{start}comet in orbit {start}" for start in starts])
    (tmp_path / "terms.txt").write_text("comet\norbit\n")
    done = cli("explain", "terms.txt", "comet", "--corpus", corpus)
    assert done.stdout.startswith("comet: rank ")
    assert "\x1b" not in done.stdout
    lefts = [line.partition("[comet]")[0] for line in done.stdout.splitlines() if "[comet]" in line]
    lefts = [unicodedata.normalize("NFC", left) for left in lefts]
    assert len(lefts) == len(starts)
    assert len({len(left) + sum(character >= "一" for character in left) for left in lefts}) == 1


def test_a_term_without_results_is_called_rare(cli, corpus, tmp_path):
    (tmp_path / "terms.txt").write_text("\n".join(TERMS))
    done = cli("explain", "terms.txt", "zzyzx", "--corpus", corpus)
    assert done.returncode == 0
    assert done.stdout.startswith("zzyzx: no results, so no rank.")


@pytest.mark.parametrize(
    ("asked", "meant"),
    [("MERCURY", "mercury"), ("Quicksilver", "mercury"), ("AIDS", "AIDS"), ("aids", "aids")],
)
def test_a_term_may_be_named_in_another_case_or_by_an_alternative(corpus, asked, meant):
    terms = (*map(Term, [*SKY, "AIDS", "aids"]), Term("mercury", ("quicksilver",)))
    assert lexweight.explain(Lexicon("sky", terms), asked, corpus=corpus).term.term == meant


@pytest.mark.parametrize(
    ("asked", "hint"),
    [("comett", "Did you mean 'comet'"), ("Aids", "could be 'AIDS' or 'aids'"), ("xyz", "choose one of its")],
)
def test_an_unknown_term_is_refused_before_any_search(service, asked, hint):  # noqa: F811
    with pytest.raises(lexweight.InputError, match=hint):
        lexweight.explain(
            [*SKY, "AIDS", "aids"], asked, engine="serper", url=service.url, cache=service.cache
        )
    assert service.asked == []


@pytest.mark.parametrize("arguments", [["explain", "terms.txt", "comet"], ["stability", "terms.txt"]])
def test_a_refused_term_is_reported_and_the_exit_code_says_so(cli, service, arguments):  # noqa: F811
    service.fault = lambda exchange: exchange.term == "comet" and exchange.send(status=302)
    done = cli(*arguments, "--engine=searxng", f"--url={service.url}", "--rate=2000", "--results=10")
    assert done.returncode == 3
    assert "The search failed for 1 of the terms, such as 'comet'" in done.stderr
