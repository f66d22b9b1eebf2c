"""Regions, pivots and cohesive subsets."""

import numpy as np
import pytest

from tests.entanglement.test_figures import measure


def regions(component):
    numbers = {term.region for term in component.terms}
    return sorted(
        "".join(sorted(t.term for t in component.terms if t.region == number)) for number in numbers
    )


@pytest.mark.parametrize(
    ("sets", "pivots"),
    [
        (["abcdP"] * 5 + ["wxyzP"] * 5, "P"),
        (["abcdPQ"] * 5 + ["wxyzPQ"] * 5, "PQ"),
        (["abcP"] * 5 + ["xyzQ"] * 5 + ["PQ"] * 3, "PQ"),
        ([f"P{leaf}" for leaf in "abcde"] * 3, "P"),
        (["abcde"] * 5 + ["abc", "cde", "ae"], ""),
    ],
    ids=["one pivot", "two pivots", "bridge", "star", "clique"],
)
def test_pivots_are_the_terms_that_join_regions(sets, pivots):
    assert "".join(sorted(measure(sets).largest.pivots)) == pivots


def test_regions_are_the_dense_parts():
    assert regions(measure(["abcd"] * 5 + ["wxyz"] * 5 + ["dw"] * 2).largest) == ["abcd", "wxyz"]


def test_planted_stories_are_found_before_tiny_perfect_sets():
    rng = np.random.default_rng(0)

    def noise():
        return {f"noise{term}" for term in rng.choice(150, 4)}

    stories = [
        {*map(str, rng.choice(list(story), 4, replace=False))} for story in ["abcde"] * 40 + ["vwxyz"] * 25
    ]
    twins = [set("JKLMNOPQ")] * 3
    group = measure([terms | noise() for terms in [*stories, *twins, *[set()] * 100]])
    first, second = group.subsets
    assert (sorted(first.terms), sorted(map(int, first.ids))) == (list("abcde"), list(range(1, 41)))
    assert (sorted(second.terms), second.documents) == (list("vwxyz"), 25)
    alone = measure(stories[:40]).largest
    assert (first.intensity, first.homogeneity) == (alone.intensity, alone.homogeneity)


def test_a_group_that_is_one_clique_is_not_its_own_subset():
    assert not measure(["abcd"] * 8).subsets
