"""Time writing and reading back a large weighted lexicon in every format.

    python benchmarks/formats.py --terms 300000

Times are CPU seconds, and ratios to what the `csv` module takes to write and parse the same rows.
Reading xlsx and SKOS is also set beside openpyxl and pyoxigraph alone, and so are files of labels only.
"""

import argparse
import csv
import gc
import io
import json
import random
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import openpyxl
import pyoxigraph

import lexweight
from lexweight.common.tuning import tune_process
from lexweight.lexicons.formats import FORMATS
from lexweight.lexicons.formats.skos.graph import SKOS
from lexweight.lexicons.load import load_lexicon
from lexweight.settings.weighing import WeighSettings
from lexweight.tables.workbook import workbook

Result = TypeVar("Result")


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    gc.collect()
    gc.freeze()  # or it would pay for going over what earlier steps left
    start = time.process_time()
    return work(), time.process_time() - start


def plain_csv(weighted: lexweight.WeightedLexicon) -> list[dict[str, str]]:
    text = io.StringIO()
    csv.writer(text).writerows(term[:6] for term in weighted)
    text.seek(0)
    return list(csv.DictReader(text))


def openpyxl_rows(path: Path) -> object:
    return list(openpyxl.load_workbook(path, read_only=True).worksheets[0].iter_rows(values_only=True))


def oxigraph_triples(path: Path) -> object:
    quads = pyoxigraph.parse(path=path, format=pyoxigraph.RdfFormat.TURTLE)
    return [(quad.subject, quad.predicate, quad.object) for quad in quads]


LIBRARIES = {"xlsx": openpyxl_rows, "skos": oxigraph_triples}


def beside_library(path: Path, reading: float) -> str:
    alone = timed(partial(LIBRARIES[path.suffix[1:]], path))[1]
    return f"read in {reading / alone:.1f} times what its library takes"


def labels_only(terms: list[str]) -> dict[str, bytes]:
    """The least work for a library, and so the worst ratio. SKOS has a type and a label, or a label alone."""

    def turtle(said: str) -> bytes:
        lines = (f'<urn:x:{number}> {said} "{term}"@en .\n' for number, term in enumerate(terms))
        return f"@prefix skos: <{SKOS}> .\n{''.join(lines)}".encode()

    return {
        "labels.xlsx": workbook({"Terms": {"term": terms}}),
        "concepts.skos": turtle("a skos:Concept; skos:prefLabel"),
        "labels.skos": turtle("skos:prefLabel"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--terms", type=int, default=300_000)
    count = parser.parse_args().terms
    tune_process()  # as the command line does, and for the libraries too
    terms = [f"objé{number} k{number % 997}" for number in range(count)]
    draw = random.Random(1)
    settings = WeighSettings.of({})
    with tempfile.TemporaryDirectory() as scratch:
        corpus, listed = Path(scratch, "corpus.jsonl"), Path(scratch, "terms.txt")
        texts = (", ".join(draw.sample(terms, 6)) for _ in range(count // 2))
        corpus.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        listed.write_text("\n".join(terms), encoding="utf-8")
        lexicon, seconds = timed(partial(load_lexicon, listed, settings))
        print(f"list     read {seconds:5.2f} s")
        weighted = lexweight.weigh(lexicon, corpus=corpus, cache=Path(scratch, "cache"), method="indegree")
        baseline = timed(partial(plain_csv, weighted))[1]
        for name in (name for name, format in FORMATS.items() if format.writer and format.reader):
            path = Path(scratch, f"terms.{name}")
            content, writing = timed(partial(weighted.sheet(weighted.terms).render, name))
            path.write_bytes(content)
            lexicon, reading = timed(partial(load_lexicon, path, settings))
            assert len(lexicon.terms) == count
            print(
                f"{name:8} read {reading:5.2f} s  write {writing:5.2f} s  {len(content) / 1e6:6.1f} MB  "
                f"{(reading + writing) / baseline:4.1f} times csv"
            )
            if name in LIBRARIES:
                print(f"{'':8} {beside_library(path, reading)}")
        for name, content in labels_only(terms).items():
            (path := Path(scratch, name)).write_bytes(content)
            print(name, beside_library(path, timed(partial(load_lexicon, path, settings))[1]))


if __name__ == "__main__":
    main()
