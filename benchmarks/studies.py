"""The cost of `explain`, `stability` and `evaluate`, beside that of `weigh` on the same input.

    python benchmarks/studies.py lexicon.txt TERM corpus.jsonl [--labelled dmoz.jsonl.gz]

Times are of the processor, for the whole command, with the corpus already indexed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path


def cost(arguments: list[str], folder: str) -> tuple[float, float]:
    """Seconds and megabytes."""
    command = [sys.executable, "-m", "lexweight", *arguments, "--cache", "cache"]
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("lexicon", type=Path)
    parser.add_argument("term")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--labelled", type=Path, action="append", default=[])
    args = parser.parse_args()
    lexicon, source = str(args.lexicon.resolve()), ["--corpus", str(args.corpus.resolve())]
    runs = {
        "weigh": ["weigh", lexicon, *source],
        "explain": ["explain", lexicon, args.term, *source],
        "stability": ["stability", lexicon, *source],
        **{f"evaluate {path.name}": ["evaluate", str(path.resolve())] for path in args.labelled},
    }
    with tempfile.TemporaryDirectory() as folder:
        cost(runs["weigh"], folder)
        costs = {name: cost(arguments, folder) for name, arguments in runs.items()}
    for name, (seconds, megabytes) in costs.items():
        print(f"{name:45} {seconds:6.1f} s {seconds / costs['weigh'][0]:5.1f} x weigh {megabytes:6.0f} MB")


if __name__ == "__main__":
    main()
