"""The files of a bootstrapped corpus."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import orjson
from xxhash import xxh3_64_hexdigest

from lexweight.bootstrapping.selection import CorpusDocument
from lexweight.bootstrapping.weights import Weights
from lexweight.errors import InputError, LexweightError
from lexweight.files import check_outputs, replacing, write_files
from lexweight.formats.cells import delimited, join
from lexweight.lexicon import Lexicon
from lexweight.settings.bootstrapping import BootstrapSettings
from lexweight.text.folding import fold

_SUFFIXES = (".jsonl", ".lexicon.tsv", ".theme.tsv", ".summary.json")
# In the folder of texts: the digests of the files that we wrote, which alone a later run may remove.
_MANIFEST = ".lexweight"


class CorpusFiles:
    def __init__(self, lexicon: Lexicon, settings: BootstrapSettings) -> None:
        """Refuses outputs that cannot be written or would disturb an input."""
        self._paths = [settings.out / f"{lexicon.name}{suffix}" for suffix in _SUFFIXES]
        self._folder = settings.out / f"{lexicon.name}.texts"
        self._with_texts = settings.text_files
        inputs = [*filter(None, [lexicon.path]), *settings.corpus]
        check_outputs([*self._paths, *([self._folder / _MANIFEST] if self._with_texts else [])], inputs)
        folder = self._folder.resolve()
        for path in map(Path.resolve, inputs):
            if path.is_relative_to(folder) or (self._with_texts and folder.is_relative_to(path)):
                raise InputError(f"The files in {self._folder} would mix with {path}. Choose another --out.")

    def write(
        self,
        documents: Sequence[CorpusDocument],
        lexicon: Weights,
        theme: Weights,
        summary: Mapping[str, Any],
    ) -> tuple[Path, ...]:
        corpus, *others = self._paths
        with replacing(corpus) as scratch:
            with scratch.open("wb") as lines:
                lines.writelines(
                    orjson.dumps(own._asdict(), option=orjson.OPT_APPEND_NEWLINE) for own in documents
                )
            about = orjson.dumps(summary, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
            write_files(dict(zip(others, [_table(lexicon), _table(theme), about], strict=True)))
        try:
            self._replace_texts(documents if self._with_texts else [])
        except OSError as error:
            raise LexweightError(
                f"Cannot write in {self._folder}: {error.strerror}. Choose another --out."
            ) from None
        return (*self._paths, self._folder) if self._with_texts else tuple(self._paths)

    def _replace_texts(self, documents: Sequence[CorpusDocument]) -> None:
        manifest = self._folder / _MANIFEST
        earlier = set(manifest.read_text("ascii", "replace").splitlines()) if manifest.exists() else set()
        for path in self._folder.glob("*.txt") if earlier else ():
            if path.is_file() and _entry(path, path.read_bytes()) in earlier:
                path.unlink()
        if earlier:
            manifest.unlink()
        if not documents:
            return
        self._folder.mkdir(exist_ok=True)
        with manifest.open("w", encoding="ascii") as entries:
            for rank, document in enumerate(documents, 1):
                path = self._folder / f"{rank:0{max(len(str(len(documents))), 4)}}-{_slug(document)}.txt"
                while path.exists() or path.is_symlink():  # the user's own, or one that they have edited
                    path = path.with_stem(f"{path.stem}-new")
                heading = f"{document.title}\n\n" if document.title else ""
                content = f"{heading}{document.text}\n".encode()
                print(_entry(path, content), file=entries, flush=True)
                path.write_bytes(content)


def _table(weights: Weights) -> bytes:
    alternatives = {term.label: join(term.alternatives) for term in weights.terms}
    rows = [(label, weight, alternatives[label]) for label, weight in weights.by_label().items()]
    width = 3 if any(alternatives.values()) else 2
    return delimited((row[:width] for row in [("term", "weight", "alternatives"), *rows]), "\t")


def _entry(path: Path, content: bytes) -> str:
    return f"{xxh3_64_hexdigest(content)} {path.name}"


def _slug(document: CorpusDocument) -> str:
    """Plain letters and digits, which every file system and concordancer takes."""
    (folded,) = fold([(document.title or document.id)[:200].replace("\0", " ")])
    return "-".join(re.findall("[a-z0-9]+", folded))[:50] or "text"
