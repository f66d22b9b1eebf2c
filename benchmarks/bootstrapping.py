"""The share of off-topic documents in bootstrapped corpora, with and without weights and rounds.

    python benchmarks/bootstrapping.py dmoz.jsonl.gz

The documents need a `category`. Half of them give each category its best tf.idf words, and the
other half is searched. A document that is asked for and missing counts as off topic.
"""

import argparse
import json
import logging
import random
import tempfile
import time
import zlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import lexweight
from lexweight.corpora.document import Document
from lexweight.corpora.load import load_corpus
from lexweight.settings.base import TextSettings
from lexweight.text.documents import tokenize_documents
from lexweight.text.language import Language
from lexweight.text.words import content_words, count_words

OWN, STRAYS, SEEDS, FEWEST_DOCUMENTS = 200, 100, 10, 100
RUNS = {
    "mixed, uniform": {"uniform": True},
    "mixed": {},
    "ten seeds, uniform": {"uniform": True},
    "ten seeds": {},
    "ten seeds, 3 rounds": {"rounds": 3},
}


def best_words(documents: Sequence[Document], language: Language) -> dict[str, list[str]]:
    counted = count_words(tokenize_documents(documents, language))
    idf = np.log(len(documents) / np.bincount(counted.counts.indices)) * content_words(
        counted.words, language
    )
    labels = np.array([document.fields["category"] for document in documents])
    return {
        category: [
            counted.words[word] for word in np.argsort(-((labels == category) @ counted.counts) * idf)[:OWN]
        ]
        for category, size in sorted(Counter(labels.tolist()).items())
        if size >= FEWEST_DOCUMENTS
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--language", default="en")
    parser.add_argument("--categories", type=int, default=30)
    parser.add_argument("--runs", nargs="+", choices=RUNS, default=list(RUNS))
    args = parser.parse_args()
    logging.disable(logging.WARNING)
    chance = random.Random(0)
    halves: tuple[list[Document], list[Document]] = ([], [])
    for document in load_corpus(
        args.corpus, TextSettings(), any_language=True
    ).documents():  # parts of one article stay together
        halves[zlib.crc32((document.title or document.text).encode()) % 2].append(document)
    searched = chance.sample(halves[0], len(halves[0]))
    labels = [document.fields["category"] for document in searched]

    with tempfile.TemporaryDirectory() as scratch:
        corpus = Path(scratch, "searched.jsonl")
        records = ({"id": n, "title": own.title, "text": own.text} for n, own in enumerate(searched))
        corpus.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
        lexicons = best_words(halves[1], Language(args.language, Path(scratch)))
        everyone = {word for words in lexicons.values() for word in words}
        judged = [category for category in lexicons if labels.count(category) >= 20]
        mixed = {
            category: lexicons[category] + chance.sample(sorted(everyone - set(lexicons[category])), STRAYS)
            for category in chance.sample(judged, min(args.categories, len(judged)))
        }
        print(f"{args.corpus.name}: {len(mixed)} categories")
        for name in args.runs:
            figures, start = [], time.process_time()
            for category, words in mixed.items():
                wanted = min(100, labels.count(category) // 2)
                found = lexweight.bootstrap(
                    words if name.startswith("mixed") else words[:SEEDS],
                    corpus=corpus, cache=scratch, language=args.language, documents=wanted, **RUNS[name],
                )  # fmt: skip
                on_topic = sum(labels[int(document.id)] == category for document in found)
                figures.append((1 - on_topic / wanted, found.summary["queries"], found.summary["tuples"]))
            off, queries, tuples = np.mean(figures, axis=0)
            seconds = (time.process_time() - start) / len(mixed)
            print(f"  {name:20} {off:.3f} off, {queries:.0f} queries, {tuples:.0f} tuples, {seconds:.1f} s")


if __name__ == "__main__":
    main()
