"""SRT and WebVTT. A file is one document, in which sentences run from cue to cue."""

import html
import re

import pysubs2

from lexweight.corpora.document import Records
from lexweight.corpora.formats.text import one_document
from lexweight.corpora.line_breaks import joined
from lexweight.corpora.shard import Shard
from lexweight.corpora.streams import damaged

_GAP = re.compile(r"\n\s*\n")
# What pysubs2 would take for text or for a cue's times: WebVTT's notes, cue names and times within a cue.
_NOT_SPOKEN = re.compile(r"(?<=\n\n)(NOTE\b.*(\n.+)*|(?!.*-->).+\n(?=.*-->))|</?\w[^<>\n]*>|\{\\[^{}\n]*\}")
# It would look through the rest of the cue for the end of each.
_UNCLOSED = {ord("<"): "&lt;", ord("{"): "&#123;"}
# A last cue that ends within its times, after any number or name.
_CUT_TIMES = re.compile(r"\d+\n\d\d?|((?!.*-->).+\n)?\d+:[\d:,.]{0,10}( -{0,2}>? ?[\d:]{0,9}([,.]\d{0,2})?)?")


def read(shard: Shard) -> Records:
    text = _GAP.sub("\n\n", shard.text())
    kind = "vtt" if re.search(r"\d\.\d+ *-->", text[:10_000]) else "srt"
    spoken = _NOT_SPOKEN.sub("", text)
    cues = pysubs2.SSAFile.from_string(spoken.translate(_UNCLOSED), kind)
    is_cut = _CUT_TIMES.fullmatch(spoken.rpartition("\n\n")[2])
    if is_cut or (not cues and text.strip() and not text.startswith("WEBVTT")):
        raise damaged(shard.place, "a file of subtitles")
    lines: list[str] = []
    for cue in cues:
        own = list(filter(None, map(str.strip, html.unescape(cue.plaintext).splitlines())))
        # Captions that roll up repeat the lines still on screen.
        repeated = next(
            (count for count in range(min(len(own), 3), 0, -1) if lines[-count:] == own[:count]), 0
        )
        lines += own[repeated:]
    # Dots at both ends of a break only say that the sentence goes on.
    return one_document(shard, "", re.sub(r"(\.\.\.|…) (\.\.\.|…)", " ", joined(lines)))
