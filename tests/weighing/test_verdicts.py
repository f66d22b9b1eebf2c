"""Verdicts, their reasons, and each label on its own evidence."""

import pytest

import lexweight
from lexweight import Lexicon, Term
from tests.cohesion.samples import distinct, padded, texts, words

CORE = words("core", 20)
THEME = texts(CORE, 200, 4)
TECHNICAL = ["pulsar", "quasar", "nebula", "redshift", "supernova", "black hole", "dark matter"]


def among(term, company, count, each=3, length=30):
    return [f"{term} {text}" for text in texts(company, count, each, 1, length)]


def test_each_verdict_has_its_reason_and_agrees_with_the_rank():
    ambiguous, stranger, rare = words("probe", 3)
    corpus = THEME + among(ambiguous, CORE, 12) + [padded([ambiguous])] * 50 + among("house", CORE, 5)
    corpus += (
        [padded(["house"])] * 50 + [padded([stranger])] * 30 + among(rare, CORE, 2) + [padded([])] * 5000
    )
    weighted = lexweight.weigh([*CORE, ambiguous, "house", stranger, rare], corpus=distinct(corpus))
    assert "another sense" in weighted[ambiguous].reason
    assert "An everyday word" in weighted["house"].reason
    assert "No ties" in weighted[stranger].reason
    assert (weighted[rare].status, weighted[rare].verdict) == ("thin", "")
    assert [term.verdict for term in weighted if term.status == "ok"] == ["on-theme"] * 20 + ["off-theme"] * 3


def test_in_a_corpus_wholly_on_theme_everyday_words_and_phrases_are_off_it():
    everyday = ["the", "meeting", "last year"]
    corpus = texts(TECHNICAL, 400, 3, length=200)
    corpus += [text for term in everyday for text in among(term, TECHNICAL, 6, 5, 200)]
    weighted = lexweight.weigh(TECHNICAL + everyday, corpus=distinct(corpus))
    assert {term.term for term in weighted if term.verdict == "off-theme"} == set(everyday)
    assert "as common here as in general language" in weighted["meeting"].reason


@pytest.mark.parametrize("language", ["en", "eo"], ids=["with word frequencies", "without"])
def test_a_reference_shows_what_the_theme_shares_with_its_neighbours(language, caplog):
    shared, own = words("probe", 2)
    corpus = distinct(THEME + among(shared, CORE, 60) + among(own, CORE, 30))
    reference = distinct(among(shared, words("other", 9), 100))
    alone = lexweight.weigh([*CORE, shared, own], corpus=corpus, language=language)
    assert ("--reference" in caplog.text) == (language == "eo")
    contrasted = lexweight.weigh([*CORE, shared, own], corpus=corpus, reference=reference, language=language)
    assert [one[term].verdict for one in (alone, contrasted) for term in (own, shared)] == [
        "on-theme"
    ] * 3 + ["off-theme"]
    assert "as in the reference" in contrasted[shared].reason


def test_a_sentence_is_not_off_theme_for_holding_no_second_term():
    politics = ["election", "parliament", "minister", "ballot", "coalition", "senate"]
    corpus = distinct(texts(politics, 30, 2, length=14) + texts(politics, 200, 1, length=14))
    found = lexweight.explain(politics, "election", corpus=corpus)
    assert {term.verdict for term in found.weighted} == {"on-theme"}
    assert (found.on_theme.results > 30, found.off_theme.results) == (True, 0)


def concepts(*labelled):
    return Lexicon(
        "concepts", (*map(Term, CORE), *(Term(label, tuple(others)) for label, *others in labelled))
    )


@pytest.mark.parametrize("order", [1, -1], ids=["the right one first", "the stray first"])
def test_a_label_in_another_sense_is_shown_and_does_not_count(order):
    right, stray = words("probe", 2)
    corpus = distinct(THEME + among(right, CORE, 20) + [padded([stray])] * 80)
    labels = (right, stray)[::order]
    row = lexweight.weigh(concepts(labels), corpus=corpus)[labels[0]]
    assert [label[:2] + label[3:4] for label in row.labels[::order]] == [
        (right, 20, "on-theme"),
        (stray, 80, "off-theme"),
    ]
    assert [round(label.on_theme) for label in row.labels[::order]] == [1, 0]
    assert (row.results, row.occurrences, row.verdict) == (20, 20, "on-theme")


def test_a_label_that_names_another_part_of_the_theme_does_not_carry_its_concept():
    name, synonym, broader = words("probe", 3)
    corpus = THEME + among(name, CORE[:4], 8) + among(synonym, CORE[:4], 20) + among(broader, CORE[4:], 100)
    row = lexweight.weigh(concepts((name, synonym, broader)), corpus=distinct(corpus))[name]
    assert [label.verdict for label in row.labels] == ["on-theme", "on-theme", "off-theme"]
    assert row.results == 28


def test_a_concept_whose_labels_all_stray_is_off_theme():
    one, other = words("probe", 2)
    row = lexweight.weigh(
        concepts((one, other)), corpus=distinct(THEME + [padded([one]), padded([other])] * 9)
    )[one]
    assert (row.results, row.verdict) == (18, "off-theme")


def test_a_wildcard_shows_its_words():
    corpus = ["The economy and a tax.", "Economic news of the economy.", "Taxation rose."]
    weighted = lexweight.weigh(["econom*", "tax"], corpus=corpus)
    assert weighted["econom*"].matches == (("economy", 2), ("economic", 1))
    assert sorted(weighted.to_frame()["matches"]) == ["", "economy (2), economic (1)"]


def test_a_name_with_no_results_is_told_by_its_words():
    moon, rock, synonym, broader = words("probe", 4)
    corpus = (
        THEME + among(f"{synonym} blah {rock}", CORE, 15) + among(broader, CORE, 60) + among(moon, CORE, 9)
    )
    row = lexweight.weigh(concepts((f"{rock} {moon}", synonym, broader)), corpus=distinct(corpus))[
        f"{rock} {moon}"
    ]
    assert [label.verdict for label in row.labels] == ["", "on-theme", "off-theme"]
    assert row.results == 15


def verdicts(terms):
    return {term.term: term.verdict for term in lexweight.weigh(terms, engine="starter")}


def test_the_head_term_of_a_short_list_is_on_theme_though_it_seldom_meets_the_others():
    assert set(verdicts(["Mexico", "Mexican*", "Mexico City"]).values()) == {"on-theme"}
    assert set(verdicts(["Russia", "Russian*", "Moscow"]).values()) == {"on-theme"}


def test_a_function_word_does_not_set_the_standard_of_a_short_list():
    assert verdicts(["comet", "asteroid", "the", "bread"]) == {
        "comet": "on-theme", "asteroid": "on-theme", "the": "off-theme", "bread": "off-theme"
    }  # fmt: skip


@pytest.mark.parametrize("theme", ["astronomy", "cuisine", "medicine"])
def test_verdicts_agree_with_their_own_figures_and_with_the_weights(request, theme):
    weighted = lexweight.weigh(request.config.rootpath / "lexicons" / f"{theme}.txt", engine="starter")
    on, off = ([term for term in weighted if term.verdict == said] for said in ("on-theme", "off-theme"))
    assert max(term.weight for term in off) < min(term.weight for term in on)
    assert max(term.on_theme for term in off) < 0.5


def test_a_common_word_is_on_theme_where_a_key_term_keeps_finding_it():
    corpus = texts(TECHNICAL, 1000, 3, length=200) + among("bread", TECHNICAL, 24, 3, 200)
    corpus += among("Mars Phobos", TECHNICAL, 24, 3, 200)
    weighted = lexweight.weigh([*TECHNICAL, "Mars", "Phobos", "bread"], corpus=distinct(corpus))
    assert [weighted[term].verdict for term in ("Mars", "bread")] == ["on-theme", "off-theme"]
    assert [term.verdict for term in lexweight.weigh([*TECHNICAL, "Mars"], corpus=distinct(corpus))][-1] == (
        "off-theme"
    )


def test_the_reason_says_which_label_the_figures_are_for():
    name, other = words("probe", 2)
    corpus = distinct(THEME + [padded([name])] * 40 + among(other, CORE, 30))
    lexicon = Lexicon("pairs", (*map(Term, CORE), Term(name, (other,))))
    reason = lexweight.weigh(lexicon, corpus=corpus)[name].reason
    assert reason.endswith(f"That is as {other!r}: it is off theme as {name!r}.")


def test_words_that_were_read_as_symbols_are_named_as_the_cause():
    with pytest.raises(lexweight.NoEvidenceError, match="match only in capitals"):
        lexweight.weigh(["ESO", "VLT"], corpus=["the eso and the vlt"])
