import csv
import json
import random

import pytest
import regex
import wordfreq

import lexweight
from lexweight import cohesion
from tests.studies.themes import documents

QUICK = {"method": "cohesion", "splits": 1}


def test_on_the_starter_corpus_the_default_beats_the_published_method(cli, tmp_path):
    done = cli("evaluate", "--engine", "starter", "--format", "json")
    study = json.loads((tmp_path / "out/starter-evaluation.json").read_text())
    means = {row["method"]: row for row in study["methods"]}
    assert list(means) == ["cohesion", "pagerank", "walk", "indegree", "normalized-indegree", "tf.idf"]
    assert means["cohesion"]["mixed"] > means["pagerank"]["mixed"] + 0.2
    assert means["cohesion"]["significant"] == 1
    assert "Uncategorized" not in {row["category"] for row in study["categories"]}
    assert "With strays, cohesion is ahead of the next method" in done.stdout


def test_a_modest_corpus_is_split_several_times(write_corpus):
    study = lexweight.evaluate(write_corpus(documents()), method="cohesion")
    assert {score.split for score in study.categories} == set(range(1, 11))
    once = lexweight.evaluate(write_corpus(documents()), **QUICK)
    assert study["cohesion"].mixed_margin < once["cohesion"].mixed_margin / 2
    assert study["cohesion"].mixed > 3 * study["cohesion"].mixed_margin
    assert "under 200 documents" in study.advice[-1]
    assert study.files == ()


@pytest.mark.parametrize(
    ("field", "labelled"),
    [
        ("Topic", lambda label: {"topic": label}),
        ("meta.topic", lambda label: {"meta": {"topic": label}}),
        ("a.b", lambda label: {"a.b": label}),
        ("tags", lambda label: {"tags": [label, None, label]}),
        ("tags.name", lambda label: {"tags": [{"name": label}]}),
        ("class", lambda label: {"class": int(label[-1])}),
        ("tags", lambda label: {"tags": str([label, "Uncategorized"])}),
    ],
)
def test_labels_may_be_in_any_field(write_corpus, field, labelled):
    usual = lexweight.evaluate(write_corpus(documents()), **QUICK)
    moved = [{"text": document["text"], **labelled(document["category"])} for document in documents()]
    assert lexweight.evaluate(write_corpus(moved), label_field=field, **QUICK).methods == usual.methods


def test_two_ways_of_writing_a_label_are_one_category():
    ways = [(1, 1.0), ("com\u00e8te", "come\u0300te")]
    records = list(documents())
    written = dict(zip(sorted({record["category"] for record in records}), ways, strict=False))
    mixed = [
        record | {"category": written[record["category"]][number // 7 % 2]}
        for number, record in enumerate(records)
        if record["category"] in written
    ]
    assert {row.category for row in lexweight.evaluate(mixed, **QUICK).categories} == {"1", "com\u00e8te"}


def test_subfolders_are_categories(tmp_path):
    for number, document in enumerate(documents(each=40)):
        (folder := tmp_path / "texts" / document["category"]).mkdir(parents=True, exist_ok=True)
        (folder / f"{number}.txt").write_text(document["text"])
    assert lexweight.evaluate(tmp_path / "texts", **QUICK).provenance["categories"] == 3


# For each language, the words of two themes and a word to join them.
UNSPACED = {
    "zh": (
        "星系 恒星 行星 彗星 卫星 黑洞 星云 轨道 宇宙 银河 太阳 "
        "月球 火星 木星 土星 金星 流星 陨石 光谱 引力 日食 星座",
        "医生 护士 医院 手术 药物 疫苗 病毒 细菌 感染 肿瘤 血液 "
        "心脏 肝脏 症状 诊断 治疗 患者 发烧 咳嗽 免疫 麻醉 处方",
        "和",
    ),
    "ja": (
        "銀河 恒星 惑星 彗星 衛星 星雲 軌道 宇宙 太陽 地球 火星 木星 "
        "土星 金星 流星 隕石 重力 日食 星座 水星 天体 ロケット",
        "医師 看護 病院 手術 薬剤 細菌 感染 腫瘍 血液 心臓 肝臓 症状 "
        "診断 治療 患者 発熱 免疫 麻酔 処方 注射 外科 ワクチン",
        "と",
    ),
    "th": (
        "ดาวหาง โคจร อาทิตย์ สุริยะ จันทร์ อวกาศ จรวด อุกกาบาต จักรวาล ราศี กล้อง แสง "
        "โลก ฟ้า เมฆ พายุ รังสี อังคาร เสาร์ ศุกร์ พุธ มวล",
        "แพทย์ พยาบาล ป่วย รักษา วัคซีน ไวรัส เลือด หัวใจ ตับ ปอด อาการ ไข้ "
        "แผล กระดูก สมอง มะเร็ง เชื้อ โรค ผ่าตัด เข็ม ฟัน ปวด",
        "และ",
    ),
}


@pytest.mark.parametrize("language", UNSPACED)
def test_terms_are_words_where_there_are_no_spaces(write_corpus, language):
    *themes, conjunction = UNSPACED[language]
    chance = random.Random(0)
    corpus = [
        {"text": conjunction.join(chance.sample(words.split(), 8)), "category": theme}
        for theme, words in enumerate(themes)
        for _ in range(36)
    ]
    study = lexweight.evaluate(write_corpus(corpus), language=language, **QUICK)
    assert {score.category for score in study.categories} == {"0", "1"}
    assert (
        max(score.terms for score in study.categories) <= 23
    )  # a theme's words, and the one that joins them
    assert study["cohesion"].strays > 0.8


@pytest.mark.parametrize(
    ("language", "space"),
    [("hi", " "), ("ja", "の"), ("zh", "的")],
    ids=["vowel marks", "kana", "characters"],
)
def test_other_scripts_give_terms_too(write_corpus, language, space):
    listed = wordfreq.top_n_list(language, 4000)[2000:]
    words = [word for word in listed if regex.fullmatch(r"\p{Han}{2}|\p{Devanagari}{4,}", word)][:100]
    chance = random.Random(0)
    corpus = [
        {"text": space.join(chance.sample(words[theme::2], 8)), "category": theme}
        for theme in range(2)
        for _ in range(60)
    ]
    assert lexweight.evaluate(write_corpus(corpus), language=language, **QUICK)["cohesion"].strays > 0.8


def test_the_parts_of_an_article_and_its_copies_never_judge_one_another(write_corpus):
    """Each article has words of its own, so a method can rank them only if it has seen the article."""
    for shared in ({"title": "Article {}"}, {}):
        corpus = [
            {"text": " ".join(f"w{letter}{'q' * article}x" for letter in "abcdefgh"), "category": article % 2}
            | {key: value.format(article) for key, value in shared.items()}
            for article in range(24)
            for _ in range(4)
        ]
        assert lexweight.evaluate(write_corpus(corpus), **QUICK)["cohesion"].strays == 0.5


def test_a_title_that_all_documents_bear_does_not_bind_them(write_corpus):
    untitled = [document | {"title": "Untitled"} for document in documents()]
    titled, plain = (lexweight.evaluate(write_corpus(corpus), **QUICK) for corpus in (untitled, documents()))
    assert titled["cohesion"].strays == pytest.approx(plain["cohesion"].strays, abs=0.05)


def test_small_categories_are_left_out_and_counted(write_corpus):
    corpus = [*documents(), {"text": "alone", "category": "rare"}, {"text": "no label"}]
    study = lexweight.evaluate(write_corpus(corpus), **QUICK)
    assert study.provenance["categories"] == 3
    assert any(line.startswith("1 of the 4 categories could not be judged") for line in study.advice)


def test_a_sample_of_categories_is_the_same_in_every_split(write_corpus):
    study = lexweight.evaluate(write_corpus(documents()), method="cohesion", categories=1, splits=4)
    assert len({score.category for score in study.categories}) == 1


def test_the_seed_alone_decides_the_files(cli, write_corpus, tmp_path):
    corpus = write_corpus([d | {"category": f"=<b>{d['category']}"} for d in documents()])
    assert cli("evaluate", corpus, "--splits", 1, "--seed", 1, "--out", "a").returncode == 0
    for out, seed in (("b", 1), ("c", 0)):
        lexweight.evaluate(corpus, splits=1, seed=seed, out=tmp_path / out)
    a, b, c = ({path.name: path.read_text() for path in (tmp_path / out).iterdir()} for out in "abc")
    assert a == b != c
    assert "<b>" not in a["corpus-evaluation.html"]
    rows = list(csv.DictReader(a["corpus-evaluation-categories.tsv"].splitlines(), delimiter="\t"))
    assert (len(rows), rows[0]["category"]) == (3 * 6, "'=<b>theme 0")


@pytest.mark.parametrize(
    ("corpus", "cause"),
    [
        ([{"text": "a", "topic": "x"}], r"no labels.*'topic'.*--label-field"),
        (documents(themes=1), r"only one category in 'category', 'theme 0'"),
        (documents(each=19), r"too small to judge.*'theme 0' \(19\)"),
        ([{"text": f"note {n}", "category": n % 2} for n in range(60)], "too small to judge.*recurring"),
        ([{"text": "same", "category": n % 2} for n in range(60)], "too small to judge.*copies"),
    ],
    ids=["no labels", "one category", "few documents", "few words", "copies"],
)
def test_labels_that_cannot_judge_are_refused_with_the_cause(write_corpus, tmp_path, corpus, cause):
    with pytest.raises(lexweight.InputError, match=cause):
        lexweight.evaluate(write_corpus(corpus), out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("arguments", [[], ["corpus.jsonl", "--engine", "starter"]])
def test_it_needs_exactly_one_source(cli, arguments):
    done = cli("evaluate", *arguments)
    assert done.returncode == 2
    assert "in one way" in done.stderr


def test_a_walk_that_does_not_settle_ranks_nothing_and_stops_nothing(write_corpus, monkeypatch, caplog):
    def unsettled(evidence):
        raise lexweight.LexweightError("The random walk did not settle.")

    monkeypatch.setitem(cohesion.METHODS, "walk", unsettled)
    study = lexweight.evaluate(write_corpus(documents()), method=["cohesion", "walk"], splits=1)
    assert (study["walk"].mixed, study["walk"].strays) == (0, 0.5)
    assert study["cohesion"] == lexweight.evaluate(write_corpus(documents()), **QUICK)["cohesion"]
    assert "walk did not settle" in caplog.text
