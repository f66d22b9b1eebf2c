"""How the time of a command grows: with a language's dictionary, with categories, and with the input.

    python -m benchmarks.scaling languages [CODE ...]
    python -m benchmarks.scaling categories CORPUS
    python -m benchmarks.scaling tenfold LEXICON CORPUS LABELLED

LEXICON is a plain list and CORPUS is JSON Lines. LABELLED has a `category` in each record, and so does the
CORPUS of `categories`. Times are the processor's and the least of a few runs, but for `tenfold`, whose
commands run once and are timed by the clock.
"""

import argparse
import csv
import os
import re
import shutil
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed import (
    LEXWEIGHT,
    Case,
    Cost,
    command_of,
    measure,
    others,
    records,
    weighing,
    write_lines,
)

TERMS_EACH = 50  # in a category
ROUNDS = 2


def cost(*arguments: object, cold: bool = False) -> Cost:
    """A run that is not cold follows one that fills the cache."""
    command, costs = [*LEXWEIGHT, *map(str, arguments), "--cache=cache", "--out=out"], []
    for _ in range(ROUNDS + (not cold)):
        shutil.rmtree("out", ignore_errors=True)
        costs.append(measure(command, "cache" if cold else None))
    return min(costs[-ROUNDS:], key=lambda own: own.processor)


def compare(name: str, own: Cost, usual: Cost, by: str = "processor") -> None:
    its, beside = getattr(own, by), getattr(usual, by)
    print(f"| {name} | {beside:.1f} | {its:.1f} | {its / beside:.1f} | {own.megabytes:,.0f} |", flush=True)


def languages(*codes: str) -> None:
    """A first run, beside one in English."""
    Path("terms.txt").write_text("kometa\norbita\n")
    corpus = write_lines("text.jsonl", [{"text": "kometa orbita"}])
    english, *rest = (
        cost("weigh", "terms.txt", "--corpus", corpus, "--language", code, cold=True)
        for code in ("en", *codes)
    )
    for code, own in zip(codes, rest, strict=True):
        compare(code, own, english)


def categories(corpus: Path) -> None:
    """A dictionary of each category's most typical words, beside the same words as one list."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    everywhere: Counter[str] = Counter()
    for record in records(corpus):
        words = re.findall(r"[^\W\d_]{3,}", record["text"].lower())
        counts[record["category"]].update(words)
        everywhere.update(words)
    entries = [
        (word, category)
        for category, own in counts.items()
        for word in sorted(own, key=lambda word: -(own[word] ** 2) / everywhere[word])[:TERMS_EACH]
    ]
    with Path("dictionary.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("term", "category"), *entries])
    for name, formats in [("JSON", ["--format=json"]), ("with the report", [])]:
        command = ["weigh", "dictionary.csv", "--corpus", corpus, *formats]
        compare(f"{len(counts)} categories, {name}", cost(*command), cost(*command, "--no-categories"))


def tenfold(lexicon: Path, corpus: Path, labelled: Path) -> None:
    """Every command on the whole of the texts, and of the lexicon, beside a tenth of them."""

    def costs(lexicon: Path, corpus: object, labelled: object) -> Iterator[tuple[Case, Cost]]:
        shutil.rmtree("out", ignore_errors=True)
        inputs = str(lexicon), str(corpus)
        for case in [*weighing("JSON", [inputs[0]], inputs[1]), *others("", *inputs, str(labelled))]:
            yield case, measure(command_of(case), "cache" if case.cold else None)

    texts, with_labels = (
        write_lines(f"tenth{number}.jsonl", list(records(own))[::10])
        for number, own in enumerate([corpus, labelled])
    )
    terms = Path("tenth.txt")
    terms.write_bytes(b"\n".join(lexicon.read_bytes().splitlines()[::10]))
    whole = list(costs(lexicon, corpus, labelled))
    for what, tenth in [("texts", (lexicon, texts, with_labels)), ("terms", (terms, corpus, with_labels))]:
        for (case, own), (_, usual) in zip(whole, costs(*tenth), strict=True):
            if what == "texts" or str(labelled) not in case.arguments:
                compare(f"{case.name.rstrip(', ')}, {what}", own, usual, "seconds")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("case", choices=["languages", "categories", "tenfold"])
    parser.add_argument("inputs", nargs="*")
    args = parser.parse_args()
    paths = [Path(name).resolve() for name in args.inputs]
    print("| case | beside, s | its own, s | times | MB |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        if args.case == "languages":
            languages(*args.inputs or ("pl", "fi", "sw"))
        else:
            (categories if args.case == "categories" else tenfold)(*paths)


if __name__ == "__main__":
    main()
