"""Each category of a dictionary is a theme, and the others are its contrast."""

import json
import math
import pickle

import networkx
import pytest

import lexweight
from tests.cohesion.samples import distinct, texts, words
from tests.search.web.service import TERMS, quick_retries, service  # noqa: F401

SKY, FOOD, LAW = words("sky", 10), words("food", 10), words("law", 10)
CORPUS = distinct(texts(SKY, 150, 4) + texts(FOOD, 400, 4) + texts(LAW, 60, 4))


def table(**categories):
    return [{"term": term, "category": name} for name, terms in categories.items() for term in terms]


def weigh(rows, **options):
    return lexweight.weigh(rows, corpus=CORPUS, **options)


def test_a_small_category_is_as_much_a_theme_as_a_large_one():
    weighted = weigh(table(sky=SKY, food=FOOD, law=LAW))
    assert {term.verdict for term in weighted} == {"on-theme"}
    for name, part in weighted.categories.items():
        assert [(term.category, term.rank) for term in part] == [(name, rank) for rank in range(1, 11)]
        assert math.fsum(term.weight for term in part) == pytest.approx(1)
    assert {other for other, _ in weighted.supporters(SKY[0])} == set(SKY[1:])
    assert weighted.categories["law"].findings.line(0).match == LAW[0]


def test_a_misfiled_term_is_told_where_it_belongs():
    row = weigh(table(sky=[*SKY, FOOD[0]], food=FOOD[1:], law=LAW))[FOOD[0]]
    assert (row.verdict, row.belongs_in, row.rank) == ("off-theme", "food", 11)
    assert "another category" in row.reason


def test_the_other_categories_show_a_term_that_keeps_company_with_two():
    shared, own = words("probe", 2)
    corpus = CORPUS + distinct(f"{own} {text}" for text in texts(SKY, 30, 3))
    corpus += distinct(f"{shared} {text} {' '.join(FOOD[:6])}" for text in texts(SKY, 30, 3, 1, 24))
    alone = lexweight.weigh([*SKY, shared, own], corpus=corpus)
    together = lexweight.weigh(table(sky=[*SKY, shared, own], food=FOOD), corpus=corpus)
    assert alone[shared].weight > 0.7 * alone[own].weight
    assert together[shared].weight < 0.4 * together[own].weight


def test_a_term_in_several_categories_has_a_row_in_each():
    weighted = weigh(
        [
            {"term": SKY[0], "Category": "sky; food"},
            *({"term": t["term"], "Category": t["category"]} for t in table(sky=SKY[1:], food=FOOD)),
        ]
    )
    assert [part[SKY[0]].verdict for part in weighted.categories.values()] == ["on-theme", "off-theme"]
    assert SKY[0] in weighted
    with pytest.raises(lexweight.InputError, match=r"weighted.categories\['sky'\]"):
        weighted[SKY[0]]
    with pytest.raises(lexweight.InputError, match="--category"):
        lexweight.explain(weighted, SKY[0], corpus=CORPUS)
    assert list(pickle.loads(pickle.dumps(weighted))) == list(weighted)


def test_a_term_in_no_category_is_offered_one():
    weighted = weigh([*table(sky=SKY[1:], food=FOOD), {"term": SKY[0], "category": ""}])
    assert (weighted[SKY[0]].rank, weighted[SKY[0]].belongs_in, weighted.unranked) == (None, "sky", [])


def test_a_picked_category_weighs_as_it_does_among_the_others():
    rows = table(sky=[*SKY, FOOD[0]], food=FOOD)
    picked = weigh(rows, category="SKY")
    assert [term[:6] for term in picked] == [term[:6] for term in weigh(rows).categories["sky"]]
    assert lexweight.explain(rows, FOOD[0], corpus=CORPUS, category="sky").term.belongs_in == "food"
    with pytest.raises(lexweight.InputError, match="Did you mean 'food'"):
        weigh(rows, category="fod")


def test_nested_categories_are_weighed_at_any_level():
    rows = table(**{"world > sky": SKY, "world > food": FOOD, "law": LAW})
    assert list(weigh(rows).categories) == ["world > sky", "world > food", "law"]
    assert {name: len(part) for name, part in weigh(rows, category_level=1).categories.items()} == {
        "world": 20,
        "law": 10,
    }
    assert [len(weigh(rows, category=name)) for name in ("world", "food", "world > sky")] == [20, 10, 10]


def test_pooling_gives_the_flat_list():
    assert [term[:6] for term in weigh(table(sky=SKY, food=FOOD), categories=False)] == [
        term[:6] for term in weigh(SKY + FOOD)
    ]


def test_a_category_without_evidence_keeps_its_rows(cli, write_corpus, tmp_path):
    (tmp_path / "all.json").write_text(json.dumps(table(sky=SKY, alone=FOOD[:1], absent=words("none", 2))))
    done = cli("weigh", "all.json", "--corpus", write_corpus(CORPUS), "--format", "json", "--format", "html")
    assert done.returncode == 3
    assert "--no-categories" in done.stdout
    assert "In 2 categories, such as 'alone'" in done.stderr
    rows = json.loads((tmp_path / "out" / "all.json").read_text())["terms"]
    assert [(row["category"], row["rank"], row["verdict"]) for row in rows[9:]] == [
        ("sky", 10, "on-theme"), ("alone", None, ""), ("absent", None, ""), ("absent", None, ""),
    ]  # fmt: skip


def test_hundreds_of_tiny_categories():
    pairs = {f"c{number}": words(f"c{number}y", 2) for number in range(300)}
    corpus = distinct(text for pair in pairs.values() for text in texts(pair, 6, 2))
    assert {term.verdict for term in lexweight.weigh(table(**pairs), corpus=corpus)} == {"on-theme"}


def with_a_namesake(label, **categories):
    """Each category's first term is only an alternative of the label."""
    return [
        {"term": term if place else label, "category": name, "alternatives": "" if place else term}
        for name, terms in categories.items()
        for place, term in enumerate(terms)
    ]


def test_a_term_keeps_to_the_alternatives_that_its_own_category_gives_it(tmp_path):
    weighted = weigh(with_a_namesake("zqnowhere", sky=SKY, food=FOOD), out=tmp_path, format="graphml")
    graph = networkx.read_graphml(weighted.files[0])
    assert all(graph.in_degree(node) == 9 for node in graph)
    assert all(graph.nodes[one]["category"] == graph.nodes[other]["category"] for one, other in graph.edges)
    with pytest.raises(lexweight.InputError, match="several categories"):
        weighted.hits("zqnowhere")
    for name, part in weighted.categories.items():
        assert all(words(name, 1)[0] in hit.text for hit in part.hits("zqnowhere"))
        row = part["zqnowhere"]
        assert [label.label for label in row.labels] == ["zqnowhere", words(name, 1)[0]]
        assert row.on_theme > 0.9


def test_a_refused_alternative_fails_its_term_in_its_own_category_only(service):  # noqa: F811
    service.fault = lambda exchange: exchange.term == "pulsar" and exchange.send(status=400)
    rows = with_a_namesake("body", dense=["pulsar", *TERMS[:5]], other=["zqrarex", *TERMS[:5]])
    parts = service.weigh(rows, results=10).categories
    assert [part["body"].status for part in parts.values()] == ["failed", "no-results"]


def test_no_term_is_refiled_for_being_alone_in_its_category_or_on_a_few_results():
    rare = "zqrarex"
    corpus = [*CORPUS, f"{rare} {' '.join(FOOD[:4])}"]
    rows = table(sky=SKY, food=FOOD[1:], alone=FOOD[:1], **{"": [rare]})
    assert not any(term.belongs_in for term in lexweight.weigh(rows, corpus=corpus))
