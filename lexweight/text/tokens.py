"""What a token is. Tokens keep their spelling; `folding` and `inflection` say which are the same word.

No rule looks across a space, so a corpus can be tokenized from its distinct words alone.
"""

import regex

STOP = "."  # what every sentence end folds to
PAUSE = ","  # and every lesser break
STOPS = ".!?…。！？।؟۔\u2029"
PAUSES = ",;:—|•·、，；：،؛\t"
INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
# Stands before a Chinese character that continues a word.
JOINER = "\ue000"
HAN = "\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
# Scripts without spaces (Han, kana, Thai, Lao, Burmese, Khmer) are a token a character.
_UNSPACED = f"{HAN}\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9d\u0e01-\u0eff\u1000-\u1049\u1780-\u17d3"
_LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{_UNSPACED}\u02bc\ufe00-\ufe0f]]"

PATTERN = rf"""
      (?: (?<![\w.)\]]) \. (?=[A-Za-z]) )?                  # .NET
      {_LETTER}+
      (?: (?: [{INVISIBLE}]+ | (?<=\d)\.(?=\d) ) {_LETTER}+ )*  # soft hyphens; 3.5
      (?: ['’ʼ][sS] (?!{_LETTER})                           # a possessive is part of its word
        | \+\++ | [+\#] (?!{_LETTER})                       # C++, C#
        | (?<=[\p{{Lu}}\d]) (?<!\*\w+) \* (?![\w*])         # Sgr A*, but not Markdown's stars
      )?
    | {JOINER}? [{_UNSPACED}] [\p{{M}}\uff9e\uff9f]*
    | \. (?!{_LETTER}) | (?<=\p{{Ll}}{{2}}) \. (?=\p{{Lu}}\p{{Ll}})
    | [,:] (?!\d) | (?<!\S) [-–] (?![^\s.,])
    | [{STOPS[1:]}{PAUSES}&] (?<![,:])
    | \n [\r\t]* \n
"""
FLAGS = regex.VERBOSE | regex.VERSION1
TOKEN = regex.compile(PATTERN, FLAGS)
