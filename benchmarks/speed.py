"""Time every command and its Python function, on a small and a large input, with peak memory.

    python benchmarks/speed.py LEXICON CORPUS --labelled FILE [--only NAME] [--other fr LEXICON CORPUS]

The small input is the astronomy lexicon on the starter corpus. The large one is LEXICON on CORPUS (JSON
Lines), which is also weighed as long documents, as a folder of files and as a batch of lexicons. The studies
that need categories use the labelled file. `explore` and `index` have their own scripts: entanglement.py
and cluster.py.
"""

import argparse
import gzip
import json
import os
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

ASTRONOMY = Path(__file__).parents[1] / "lexicons" / "astronomy.txt"
LEXWEIGHT = [sys.executable, "-m", "lexweight"]
CALL = "import json, lexweight, sys; f, a, k = json.loads(sys.argv[1]); getattr(lexweight, f)(*a, **k)"


class Case(NamedTuple):
    name: str
    command: str
    arguments: list[str]
    options: dict[str, Any]
    cold: bool = False  # with an empty cache


class Cost(NamedTuple):
    seconds: float
    processor: float  # seconds on all cores, its own processes' included
    megabytes: float  # of the largest process


def measure(program: list[str], cache: str | None = None) -> Cost:
    """Of one run, after emptying `cache` if it is given."""
    if cache:
        shutil.rmtree(cache, ignore_errors=True)
    start = time.perf_counter()
    process = subprocess.Popen(program, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{shlex.join(program)} failed")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def flags(options: dict[str, Any]) -> list[str]:
    return [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]


def options_of(case: Case) -> dict[str, Any]:
    return case.options | {"cache": "cache"} | ({} if case.command == "explain" else {"out": "out"})


def command_of(case: Case) -> list[str]:
    return [*LEXWEIGHT, case.command, *case.arguments, *flags(options_of(case))]


def report(case: Case) -> None:
    options, emptied = options_of(case), "cache" if case.cold else None
    seconds, _, megabytes = measure(command_of(case), emptied)
    if "out" in options:  # in the same folder, `filter` would resume the command's run
        options["out"] = "from-python"
    batch = case.command == "weigh" and len(case.arguments) > 1
    call = ["weigh_all", [case.arguments], options] if batch else [case.command, case.arguments, options]
    in_python = measure([sys.executable, "-c", CALL, json.dumps(call)], emptied).seconds
    print(f"| {case.name} | {seconds:.1f} | {in_python:.1f} | {megabytes:,.0f} |", flush=True)


def weighing(name: str, lexicons: list[str], corpus: str, **more: str) -> Iterator[Case]:
    options = {"corpus": corpus, "format": "json", **more}
    yield Case(f"weigh, {name}, cold", "weigh", lexicons, options, True)
    yield Case(f"weigh, {name}, indexed", "weigh", lexicons, options)


def others(size: str, lexicon: str, corpus: str, labelled: str) -> Iterator[Case]:
    term = next(line for line in Path(lexicon).read_text().splitlines() if not line.startswith("#"))
    weighted, source = f"out/{Path(lexicon).stem}.tsv", {"corpus": corpus}
    for name, arguments, options in [
        ("weigh with the report", [lexicon], source),
        ("explain", [lexicon, term], source),
        ("stability", [lexicon], source),
        ("bootstrap", [lexicon], source),
        ("expand", [lexicon], source),
        ("tuples", [weighted], {}),
        ("score", [weighted, corpus], {}),
        ("filter", [lexicon, corpus], {}),
        ("extract", [labelled], {}),
        ("evaluate", [labelled], {}),
        ("entangle", [labelled], {"group_by": "category"}),
    ]:
        yield Case(f"{name}, {size}", name.split()[0], arguments, options)


def write_lines(name: str, records: Any) -> str:
    with Path(name).open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    return name


def records(path: Path) -> Iterator[dict[str, str]]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        yield from map(json.loads, lines)


def cases(args: argparse.Namespace) -> Iterator[Case]:
    from lexweight.corpora.starter import starter_documents

    starter = ({"title": d.title, "text": d.text, **d.fields} for d in starter_documents("en"))
    small, lexicon, large = write_lines("small.jsonl", starter), str(args.lexicon), str(args.corpus)
    yield from weighing("small", [str(ASTRONOMY)], small)
    yield from weighing("large", [lexicon], large)

    texts = (record["text"] for record in records(args.corpus))
    joined = iter(lambda: "\n\n".join(islice(texts, 40)), "")
    yield from weighing("long documents", [lexicon], write_lines("long.jsonl", ({"text": t} for t in joined)))
    Path("folder").mkdir()
    for number, record in enumerate(islice(records(args.corpus), 10_000)):
        Path(f"folder/{number}.txt").write_text(record["text"], encoding="utf-8")
    yield from weighing("10,000 files", [lexicon], "folder")
    terms = args.lexicon.read_text(encoding="utf-8").splitlines()
    batch = [f"part{number}.txt" for number in range(30)]
    for name in batch:
        Path(name).write_text("\n".join(random.Random(name).sample(terms, min(300, len(terms)))))
    yield from weighing("30 lexicons", batch, large)
    for language, own, corpus in args.other:
        plain = write_lines(f"{language}.jsonl", records(corpus))
        yield from weighing(language, [str(own)], plain, language=language)

    for corpus in (small, large):  # indexed again, since the cold cases emptied the cache
        measure([*LEXWEIGHT, "weigh", lexicon, f"--corpus={corpus}", "--cache=cache"])
    yield from others("small", str(ASTRONOMY), small, small)
    yield from others("large", lexicon, large, str(args.labelled))


def main() -> None:
    def path(name: str) -> Path:
        return Path(name).resolve()

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("lexicon", type=path)
    parser.add_argument("corpus", type=path)
    parser.add_argument("--labelled", type=path, required=True)
    parser.add_argument("--other", nargs=3, action="append", default=[])
    parser.add_argument("--only", default="", help="run the cases whose name holds this")
    args = parser.parse_args()
    args.other = [(language, path(lexicon), path(corpus)) for language, lexicon, corpus in args.other]
    print("| case | command, s | Python, s | MB |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for case in cases(args):
            if args.only in case.name:
                report(case)


if __name__ == "__main__":
    main()
