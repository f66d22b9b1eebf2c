"""At what size of corpus OpenSearch overtakes the local index.

    python -m benchmarks.cluster CORPUS.jsonl LEXICON [COPIES...]

The corpus is repeated COPIES times over (1 and 4 by default), and loaded into a local index and into the
two-node cluster of tests/servers. Each is timed on its second `weigh`, with no cached results.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.servers.launch import Cluster


def seconds(*arguments: object) -> float:
    begun = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "lexweight", *map(str, arguments)], stdout=subprocess.DEVNULL, check=True
    )
    return time.perf_counter() - begun


def main(source: str, lexicon: str, *copies: str) -> None:
    texts = [json.loads(line)["text"] for line in Path(source).read_bytes().splitlines()]
    with Cluster(most_bytes="100mb") as cluster, tempfile.TemporaryDirectory() as folder:
        cluster.start()
        corpus, url = Path(folder, "corpus.jsonl"), f"{cluster.url}/corpus"
        weigh = ("weigh", lexicon, "--cache", folder, "--out", folder, "--format", "tsv")
        local, remote = (
            (*weigh, "--corpus", corpus),
            (*weigh, "--engine", "opensearch", "--url", url, "--no-cache"),
        )
        print("documents\tMB\tlocal: first run\tlater run\tOpenSearch: load\trun\trun / local's")
        for times in map(int, copies or (1, 4)):
            with corpus.open("w") as file:
                for number in range(times * len(texts)):
                    print(json.dumps({"id": number, "text": texts[number % len(texts)]}), file=file)
            first, later = seconds(*local), seconds(*local)
            load = seconds("index", corpus, "--url", url, "--replace", "--shards", 2, "--replicas", 0)
            run = [seconds(*remote), seconds(*remote)][1]
            figures = (corpus.stat().st_size / 1e6, first, later, load, run, run / later)
            print(times * len(texts), *(f"{figure:.1f}" for figure in figures), sep="\t", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
