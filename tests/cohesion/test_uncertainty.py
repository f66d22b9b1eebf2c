import numpy as np
import pytest

from tests.cohesion.samples import METHODS, padded, texts, words

CORE = words("core", 60)


def graded():
    """Terms that are on theme ever less often."""
    strays = [padded([term]) for place, term in enumerate(CORE) for _ in range(2 * place)]
    return texts(CORE, 1500, 4) + strays


def width(term):
    return term.interval[1] - term.interval[0]


def test_a_few_results_look_unsure_even_when_they_agree(weigh):
    one, three, many = words("probe", 3)
    corpus = texts(CORE, 150, 4) + [padded([term]) for place, term in enumerate(CORE) for _ in range(place)]
    for term, count in ((one, 1), (three, 3), (many, 200)):
        corpus += [padded([term, *CORE[:4]])] * count
    weighted = weigh([*CORE, one, three, many], corpus, intervals=True)
    assert min(width(weighted[one]), width(weighted[three])) > max(3 * width(weighted[many]), 15)


@pytest.mark.parametrize("method", METHODS)
def test_intervals_hold_the_ranks_that_other_texts_of_the_same_kind_give(weigh, method):
    def sample(seed):
        draw = np.random.default_rng(seed)
        common = np.geomspace(1, 0.1, len(CORE))
        return [padded(list(draw.choice(CORE, 4, False, common / common.sum()))) for _ in range(600)]

    weighted = weigh(CORE, sample(0), method=method, intervals=True)
    runs = [weigh(CORE, sample(seed), method=method) for seed in range(1, 13)]
    in_the_long_run = sorted(CORE, key=lambda term: -sum(run[term].weight for run in runs))
    usual = {term: rank for rank, term in enumerate(in_the_long_run, 1)}
    assert np.mean([term.interval[0] <= usual[term.term] <= term.interval[1] for term in weighted]) > 0.75
    assert np.mean([width(term) for term in weighted]) < len(CORE) * 0.6


def test_more_results_narrow_the_intervals(weigh):
    shallow, deep = (weigh(CORE, graded(), results=depth, intervals=True) for depth in (10, 200))
    assert sum(map(width, deep)) < sum(map(width, shallow))
