"""The files of a bootstrapped corpus."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import orjson
from xxhash import xxh3_64_hexdigest

from lexweight.bootstrapping.selection import CorpusDocument
from lexweight.common.errors import InputError, LexweightError
from lexweight.common.marks import BOOTSTRAP, NOT_OURS, OUR_NAME
from lexweight.common.outputs import Outputs
from lexweight.filtering.theme import Theme
from lexweight.filtering.theme_file import render_theme
from lexweight.lexicons.lexicon import Lexicon, Term
from lexweight.lexicons.writing import Sheet
from lexweight.settings.bootstrapping import BootstrapSettings
from lexweight.text.folding import fold
from lexweight.weighing.weights import Weights

# In the folder of texts: the digests of the files that we wrote, which alone a later run may remove.
_MANIFEST = ".lexweight"
_DIGITS, _SLUG = 4, 50  # the least of a text file's rank, and the most of the rest of its name


class CorpusFiles:
    def __init__(self, stem: str, settings: BootstrapSettings, inputs: Sequence[Path | None]) -> None:
        """Refuses outputs that cannot be written or would disturb an input."""
        # A corpus and its lexicon could be anyone's, but for the summary beside them.
        beside = OUR_NAME if (settings.out / f"{stem}.summary.json").exists() else NOT_OURS
        marks = {
            ".jsonl": beside,
            ".lexicon.tsv": beside,
            ".theme.tsv": OUR_NAME,
            ".summary.json": BOOTSTRAP[".summary.json"],
        }
        self._outputs = settings.outputs(stem, marks, inputs)
        self._folder = settings.out / f"{stem}.texts"
        self._with_texts = settings.text_files
        Outputs(self._folder, "", {_MANIFEST: OUR_NAME} if self._with_texts else {}, inputs)
        folder = self._folder.resolve()
        for path in map(Path.resolve, filter(None, inputs)):
            if path.is_relative_to(folder):
                raise InputError(f"The files in {self._folder} would mix with {path}. Choose another --out.")

    def write(
        self,
        documents: Sequence[CorpusDocument],
        lexicon: Weights,
        theme: Mapping[str, float],
        summary: Mapping[str, Any],
    ) -> tuple[Path, ...]:
        """With `--uniform` nothing is learned, and the theme is the lexicon."""
        provenance = summary["provenance"]
        weighted = _table(lexicon, provenance)
        with self._outputs.writing() as scratch:
            with scratch[".jsonl"].open("wb") as lines:
                lines.writelines(
                    orjson.dumps(own._asdict(), option=orjson.OPT_APPEND_NEWLINE) for own in documents
                )
            scratch[".lexicon.tsv"].write_bytes(weighted)
            scratch[".theme.tsv"].write_bytes(
                render_theme(theme, provenance) if isinstance(theme, Theme) else weighted
            )
            scratch[".summary.json"].write_bytes(orjson.dumps(summary, option=orjson.OPT_INDENT_2) + b"\n")
        try:
            self._replace_texts(documents if self._with_texts else [])
        except OSError as error:
            raise LexweightError(
                f"Cannot write in {self._folder}: {error.strerror}. Choose another --out."
            ) from None
        return (*self._outputs.files, self._folder) if self._with_texts else self._outputs.files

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
                path = (
                    self._folder / f"{rank:0{max(len(str(len(documents))), _DIGITS)}}-{_slug(document)}.txt"
                )
                while path.exists() or path.is_symlink():  # the user's own, or one that they have edited
                    path = path.with_stem(f"{path.stem}-new")
                heading = f"{document.title}\n\n" if document.title else ""
                content = f"{heading}{document.text}\n".encode()
                print(_entry(path, content), file=entries, flush=True)
                path.write_bytes(content)


def _table(weights: Weights, provenance: Mapping[str, Any]) -> bytes:
    given, by_label = {term.label: term for term in weights.terms}, weights.by_label()
    terms = tuple(Term(given[label].searched, given[label].alternatives) for label in by_label)
    return Sheet(Lexicon("", terms), terms, {"weight": list(by_label.values())}, provenance).render("tsv")


def _entry(path: Path, content: bytes) -> str:
    return f"{xxh3_64_hexdigest(content)} {path.name}"


def _slug(document: CorpusDocument) -> str:
    """Plain letters and digits, which every file system and concordancer takes."""
    (folded,) = fold([(document.title or document.id)[: 4 * _SLUG].replace("\0", " ")])
    return "-".join(re.findall("[a-z0-9]+", folded))[:_SLUG] or "text"
