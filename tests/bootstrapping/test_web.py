"""Bootstrapping through a search service on loopback, whose snippets lead to pages."""

import pytest

import lexweight
from tests.bootstrapping.texts import SEEDS, documents
from tests.search.web.service import quick_retries, serve, service  # noqa: F401

ENDING = "That is all that the full page has to add."


@pytest.fixture
def site(service, serve):  # noqa: F811
    def answer(exchange):
        number = exchange.path.strip("/")
        if not number.isdigit() or site.lacks(int(number)):
            return exchange.send(status=404)
        return exchange.send(
            f"<html><body><p>{service.documents[site.shows(int(number))]} {ENDING}</p></body></html>"
        )

    site = serve(answer)
    service.documents = [document["text"] for document in documents()]
    service.link = f"{site.url}/{{}}".format
    usual = {"engine": "searxng", "url": service.url, "cache": service.cache, "rate": 2000, "results": 20}
    site.lacks, site.shows, site.service = lambda number: False, lambda number: number, service
    site.bootstrap = lambda documents=8, **options: lexweight.bootstrap(
        SEEDS, **usual, allow_private=True, documents=documents, **options
    )
    return site


def test_only_promising_pages_are_fetched_and_a_rerun_asks_for_nothing(site):
    found = site.bootstrap()
    assert len(found) == 8 and all(document.text.endswith(ENDING) for document in found)
    assert any(" " in term for term, _ in site.service.drain())
    assert len(site.drain()) <= 2 * 8 < found.summary["found"]
    assert list(site.bootstrap(offline=True)) == list(site.bootstrap()) == list(found)
    site.service.drain()  # an empty page of results is confirmed by the second run
    assert list(site.bootstrap()) == list(found)
    assert site.service.drain() == site.drain() == []


def test_a_capped_run_resumes_where_it_stopped(site, tmp_path):
    with pytest.raises(lexweight.ServiceError, match="--max-requests"):
        site.bootstrap(max_requests=20, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()
    before = site.service.drain()
    assert len(site.bootstrap()) == 8
    tuples = {asked for asked in before if " " in asked[0]}  # a single term may be asked again, as a control
    assert len(before) == 20 and tuples and not tuples & set(site.service.drain())


def test_a_snippet_never_stands_in_for_its_page(site):
    site.lacks = lambda number: number % 2
    found = site.bootstrap()
    assert len(found) == 8 and all(document.text.endswith(ENDING) for document in found)
    assert found.summary["dropped"]["no text"] > 0


def test_short_pages_are_dropped_unless_they_are_wanted(site):
    site.service.documents = [
        text.partition(". ")[0] if n % 2 else text for n, text in enumerate(site.service.documents)
    ]
    usual, every = (site.bootstrap(documents=40, min_score=0.1, min_words=least) for least in (None, 0))
    assert min(len(own.text.split()) for own in every) < 50 <= min(len(own.text.split()) for own in usual)
    assert usual.summary["dropped"]["too short"] > 0


def test_pages_that_are_one_text_are_kept_once(site):
    site.shows = lambda number: number - number % 6
    found = site.bootstrap(documents=20)
    assert len({own.text for own in found}) == len(found) and found.summary["dropped"]["near-duplicate"] > 0


def test_a_denied_site_is_never_fetched(site):
    with pytest.raises(lexweight.NoEvidenceError, match="--deny-site"):
        site.bootstrap(deny_site=site.url)
    assert site.drain() == []


def test_it_gives_up_when_no_page_can_be_read(site):
    site.lacks = lambda number: True
    with pytest.raises(lexweight.NoEvidenceError, match=r"no text.*pages can be fetched") as refusal:
        site.bootstrap(documents=2)
    assert "not read" in str(refusal.value) and "lower score" not in str(refusal.value)
    assert len(site.drain()) < 40


def test_a_cut_that_nothing_passes_is_named(site):
    with pytest.raises(lexweight.NoEvidenceError, match="lower --min-score"):
        site.bootstrap(min_score=1)


def test_a_refused_query_is_reported(site):
    site.service.fault = lambda exchange: exchange.term == "comet" and exchange.send(status=400)
    found = site.bootstrap()
    assert len(found) == 8 and list(found.summary["refused"]) == ["comet"]
