import pytest

import lexweight


@pytest.fixture
def weigh(write_corpus):
    """Weigh terms over texts."""

    def run(terms, texts, **options):
        return lexweight.weigh(list(terms), corpus=write_corpus(texts), **options)

    return run
