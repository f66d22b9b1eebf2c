"""`filter`: learning a theme, its score, and its file."""

import csv
import json
import random

import numpy as np
import pytest
import wordfreq
from hypothesis import given, settings
from hypothesis import strategies as st

import lexweight
from lexweight.corpora.starter import starter_documents
from tests.bootstrapping.texts import SEEDS, SUBJECTS, documents, text

MATHEMATICS = [
    "algebra",
    "geometry",
    "theorem",
    "equation",
    "calculus",
    "topology",
    "proof",
    "polynomial",
    "integer",
    "matrix",
]


def subjects(records):
    return [record["id"].partition("-")[0] for record in records]


@pytest.fixture(scope="module")
def articles():
    """Real prose, with Wikipedia's own topics."""
    return [
        {"id": own.id, "title": own.title, "text": own.text, "topic": own.fields["category"]}
        for own in starter_documents("en")
    ]


@pytest.fixture(scope="module")
def mathematics(articles):
    return lexweight.filter(MATHEMATICS, articles, min_score=0)


def test_ten_seeds_find_a_topic_among_real_articles(mathematics):
    scores = np.array([record["theme_score"] for record in mathematics])
    wanted = np.array([record["topic"] == "Mathematics" for record in mathematics])
    kept = scores >= 0.5
    assert 2 * (kept & wanted).sum() / (kept.sum() + wanted.sum()) > 0.7
    lengths = np.array([len(record["text"]) for record in mathematics])
    assert abs(np.corrcoef(scores[~wanted], lengths[~wanted])[0, 1]) < 0.1


@pytest.mark.parametrize(("on", "off"), [(15, 3000), (250, 250)])
def test_the_cut_follows_the_share_of_the_theme(articles, on, off, caplog):
    chance, far = random.Random(0), ("Geography", "History", "Arts", "Biology and health sciences")
    own, others = ([one for one in articles if one["topic"] in topics] for topics in (["Mathematics"], far))
    kept = lexweight.filter(MATHEMATICS, chance.sample(own, on) + chance.sample(others, off))
    assert 2 / 3 < len(kept) / on < 2
    assert sum(record["topic"] == "Mathematics" for record in kept) > on / 2
    assert "general language" not in caplog.text


@pytest.mark.parametrize("each", [20, 40])
def test_a_small_mixture_is_not_taken_for_all_on_theme(each):
    assert subjects(lexweight.filter(SEEDS, documents(each))) == ["sky"] * each


def test_one_strong_word_does_not_pass_a_short_text(mathematics):
    texts = [f"It is not his {word}." for word in mathematics.theme.strongest(10)[0]]
    assert max(lexweight.Scorer(mathematics.theme)(texts)) < 0.5


def test_neither_keywords_nor_repetition_beat_prose(mathematics):
    scorer, words = lexweight.Scorer(mathematics.theme), mathematics.theme.strongest(30)[0]
    lists = [" ".join(words), ", ".join(words[:10]), f"{words[0]} " * 50, words[0], ""]
    assert max(scorer(lists)) < 0.5
    prose = "It is a theorem of geometry that the angles of a triangle add up to two right angles. "
    other = "It is a custom of the village that the bread is baked on the eve of a wedding. "
    assert scorer(prose) > 0.9 and scorer(other * 100) < 0.1


def test_the_command_shows_what_happened(cli, write_corpus, tmp_path):
    (tmp_path / "seeds.txt").write_text("\n".join([*SEEDS, "garlic", "anchor", "window"]))
    write_corpus([own | {"title": "<b>"} for own in documents()])
    done = cli("filter", "seeds.txt", "corpus.jsonl")
    assert done.returncode == 0 and "Kept 60 of 180 documents (33.3%)" in done.stdout
    assert "For the theme: " in done.stdout and "Against it: " in done.stdout
    kept = [json.loads(line) for line in (tmp_path / "out/corpus.jsonl").read_bytes().splitlines()]
    assert [record["id"] for record in kept] == [f"sky-{number}" for number in range(60)]
    page = (tmp_path / "out/seeds.filter.html").read_text("utf-8")
    assert "[sky-" in page and "[food-" in page and "<b>" not in page


def test_no_figure_is_rounded_across_a_cut(cli, write_corpus, tmp_path):
    (tmp_path / "a.tsv").write_text("term\tweight\trole\n(intercept)\t-0.01\tsetting\ncomet\t81.09\tterm\n")
    write_corpus([{"text": "comet"}, *[{"text": "bread"}] * 3999])
    done = cli("filter", "a.tsv", "corpus.jsonl", "--top=1")
    assert "Kept 1 of 4,000 documents (0.025%), with a score of 0.999877 or more." in done.stdout
    page = (tmp_path / "out/a.filter.html").read_text("utf-8")
    assert "0.999877 or more" in page and ">0.49<" in page and ">0.50<" not in page


def test_a_theme_file_gives_the_same_score_in_any_company(tmp_path):
    seeds = [*SEEDS, "the comet", "astero*"]
    learned = lexweight.filter(seeds, documents(), min_score=0, out=tmp_path)
    scores, theme = [record["theme_score"] for record in learned], tmp_path / "lexicon.theme.tsv"
    again = lexweight.filter(theme, documents()[::-7], min_score=0, out=tmp_path / "again")
    assert [record["theme_score"] for record in again] == scores[::-7]
    assert not list(tmp_path.glob("again/*.tsv"))
    assert [row.score for row in lexweight.score(theme, documents())] == scores
    assert len(lexweight.tuples(theme)) == 30


def edited(path, change):
    with path.open(encoding="utf-8", newline="") as file:
        rows = change([row[:3] for row in csv.reader(file, delimiter="\t")])
    saved = path.with_name("edited.csv")
    saved.write_text("\n".join(";".join(row).replace(".", ",") for row in rows), encoding="utf-8-sig")
    return saved


def test_a_theme_can_be_edited_in_a_spreadsheet(tmp_path):
    theme = lexweight.filter(SEEDS, documents(), out=tmp_path).files[1]
    wider = edited(theme, lambda rows: [rows[0], ["Yeast", "900.5", ""], *sorted(rows[1:])])
    on_theme = [own["id"] for own in documents() if "sky" in own["id"] or "yeast" in own["text"]]
    assert [record["id"] for record in lexweight.filter(wider, documents())] == on_theme
    with pytest.raises(lexweight.InputError, match=r"lost its row \(intercept\)"):
        lexweight.filter(edited(theme, lambda rows: [rows[0], *rows[2:]]), documents())
    with pytest.raises(lexweight.InputError, match="cannot have the role 'lernt'"):
        lexweight.filter(edited(theme, lambda rows: [*rows, ["moon", "3", "lernt"]]), documents())


def test_a_theme_outlasts_what_a_spreadsheet_does_to_it(theme, tmp_path, caplog):
    (path := tmp_path / "sky.tsv").write_bytes(theme.read_bytes())
    saved = edited(path, lambda rows: [["Term", "Weight", "Role"], *rows[1:], ["?", "900", "learned"]])
    assert lexweight.Scorer(saved)("Is the comet there?") == lexweight.Scorer(theme)("Is the comet there?")
    assert "saved as '?'" in caplog.text
    with pytest.raises(lexweight.InputError, match="needs 'setting' in a column 'role'"):
        lexweight.filter(edited(path, lambda rows: [row[:2] for row in rows]), documents())


def test_a_table_of_weights_is_learned_from_whatever_its_name(tmp_path):
    (tmp_path / "old.theme.tsv").write_text("term\tweight\n" + "".join(f"{seed}\t0.1\n" for seed in SEEDS))
    kept = lexweight.filter(tmp_path / "old.theme.tsv", documents(), out=tmp_path)
    assert kept.theme["redshift"] > 0 and subjects(kept) == ["sky"] * 60


def test_the_sample_is_drawn_from_all_the_input(write_corpus):
    ordered = sorted(documents(each=300), key=lambda own: "sky" in own["id"])
    shards = [write_corpus(ordered[:400], "a.jsonl"), write_corpus(ordered[400:], "b.jsonl")]
    one, same, other = (lexweight.filter(SEEDS, shards, sample=200, seed=seed) for seed in (0, 0, 1))
    assert subjects(one) == ["sky"] * 300 and one.theme == same.theme != other.theme


def test_the_words_of_a_phrase_do_not_count_again():
    records = [own | {"text": own["text"].replace("quasar", "black hole")} for own in documents()]
    theme = lexweight.filter([*SEEDS, "black hole"], records).theme
    assert theme["black"] + theme["hole"] < theme["black hole"]


def test_a_term_in_another_sense_does_not_bring_its_documents():
    chance = random.Random(0)
    sweets = [
        {"id": f"sweet-{n}", "text": f"Galaxy, the galaxy bar. {text(SUBJECTS['food'], chance, 1)}"}
        for n in range(80)
    ]
    assert subjects(lexweight.filter(SEEDS, [*documents(), *sweets])) == ["sky"] * 60


@pytest.mark.parametrize("top", [1, 7, 500])
def test_top_keeps_just_so_many_across_shards_even_if_they_tie(write_corpus, top):
    shards = [write_corpus(documents(), name) for name in ("a.jsonl", "b.jsonl")]
    every = lexweight.filter(SEEDS, shards, min_score=0)
    best = sorted(record["theme_score"] for record in lexweight.filter(every.theme, shards, top=top))
    assert best == sorted(record["theme_score"] for record in every)[-top:]


def test_too_few_hits_leave_the_terms_to_score_alone(caplog):
    records = [own for own in documents() if "sky" not in own["id"] and "named" not in own["text"]]
    records.append({"id": "sky-1", "text": "We saw a comet in the west."})
    kept = lexweight.filter(SEEDS, records)
    assert subjects(kept) == ["sky"] and "too little to learn from" in caplog.text
    assert lexweight.Scorer(kept.theme)("There is a pulsar in it.") > 0.5


def test_no_hit_is_an_error_and_writes_nothing(tmp_path):
    with pytest.raises(lexweight.NoEvidenceError, match="None of 180 documents holds a term"):
        lexweight.filter(["zzyzx", "qwerty"], documents(), out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("count", [30, 100, None])
def test_input_that_is_all_on_theme_is_kept(articles, count, caplog):
    own = [article for article in articles if article["topic"] == "Mathematics"]
    own = random.Random(0).sample(own, count or len(own))
    kept = lexweight.filter(MATHEMATICS, own)
    assert len(kept) >= 0.9 * len(own) and "against general language" in caplog.text
    assert lexweight.Scorer(kept.theme)("The king rode to the castle, and his army followed him.") < 0.5


def key_terms(articles, topic, count):
    own = [article for article in articles if article["topic"] == topic]
    return own, [candidate.term for candidate in lexweight.extract(own, top=count)]


def test_a_thesaurus_keeps_its_field_though_most_of_its_terms_are_not_used_there(articles):
    own, terms = key_terms(articles, "Biology and health sciences", 300)
    written = " ".join(article["text"] for article in own).lower()
    unused = [word for word in wordfreq.top_n_list("en", 5000) if word.isalpha() and word not in written]
    assert len(lexweight.filter(terms + unused, own)) >= 0.9 * len(own)


def test_input_that_may_be_all_on_theme_is_called_so_and_general_input_is_not(articles, caplog):
    own, terms = key_terms(articles, "Physical sciences", 30)
    lexweight.filter(terms, articles[::3])
    assert "may all be from its field" not in caplog.text
    lexweight.filter(terms, own)
    assert "may all be from its field" in caplog.text


def test_the_contrast_says_whether_a_part_is_meant_or_the_whole_field(articles, caplog):
    own, _ = key_terms(articles, "Mathematics", 1)
    part, whole = (lexweight.filter(MATHEMATICS, own, contrast=contrast) for contrast in ("input", "general"))
    assert len(part) < 0.7 * len(own) and len(whole) > 0.9 * len(own)
    own, terms = key_terms(articles, "Physical sciences", 30)
    assert len(lexweight.filter(terms, own, contrast="general")) > 0.8 * len(own)
    assert not caplog.text
    with pytest.raises(lexweight.InputError, match="no list of word frequencies for 'yo'"):
        lexweight.filter(SEEDS, documents(), contrast="general", language="yo", check_texts=False)


def test_a_number_that_a_spreadsheet_would_rewrite_is_not_learned():
    dated = [
        own | {"text": f"{own['text']} 007 8.0 1e5 1969"} if own["id"].startswith("sky") else own
        for own in documents()
    ]
    assert {"007", "8.0", "1e5", "1969"} & set(lexweight.filter(SEEDS, dated).theme) == {"1969"}


def test_a_script_without_spaces_is_learned_by_its_words():
    chance = random.Random(0)
    topics = {
        "sky": "彗星 星云 银河 轨道 望远镜 行星 恒星 卫星",
        "food": "黄油 大蒜 面条 酱油 豆腐 米饭 辣椒 饺子",
    }
    records = [
        {
            "id": f"{name}-{n}",
            "text": "我们在{}和{}的旁边看到了{}，还有{}。".format(*chance.sample(words.split(), 4)),
        }
        for n in range(60)
        for name, words in topics.items()
    ]
    kept = lexweight.filter(topics["sky"].split()[:4], records, language="zh")
    assert subjects(kept) == ["sky"] * 60 and kept.theme["卫星"] > 0 > kept.theme["豆腐"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"top": 3, "min_score": 0}, "Leave one out"), ({"workers": 2, "cluster": "x"}, "Leave out --workers")],
)
def test_rival_options_are_refused(options, cause):
    with pytest.raises(lexweight.InputError, match=cause):
        lexweight.filter(SEEDS, documents(), **options)


@settings(max_examples=15)
@given(
    st.lists(
        st.lists(st.sampled_from(["comet", "orbit", "the", "bread", ".", "7"])).map(" ".join), min_size=12
    )
)
def test_any_texts_with_a_term_give_scores_from_0_to_1(texts):
    kept = lexweight.filter(
        {"comet": 1, "orbit": 1}, ["comet", *texts, "comet"] * 5, min_score=0, language="so"
    )
    assert len(kept) == 5 * len(texts) + 10 and all(0 <= record["theme_score"] <= 1 for record in kept)
    assert kept.theme.intercept < 0
