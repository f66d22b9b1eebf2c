import json
import subprocess
import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def user_cache(tmp_path_factory):
    """Keep the default cache out of the home folder. Tests share it, and so its tables of inflections."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("user-cache")))
        yield


@pytest.fixture
def write_corpus(tmp_path):
    """Write texts, or whole records, as JSON Lines."""

    def write(documents, name="corpus.jsonl"):
        records = [{"text": document} if isinstance(document, str) else document for document in documents]
        path = tmp_path / name
        path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
        return path

    return write


@pytest.fixture
def cli(tmp_path):
    """Run the real command in the test's folder. It must never end in a traceback."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "lexweight", *map(str, arguments)]
        done = subprocess.run(
            command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=300, **options
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
