"""What a token is. Tokens keep their spelling; `folding` and `inflection` say which are the same word.

No rule looks across a space, so a corpus can be tokenized from its distinct words alone.
"""

import regex

STOP = "."  # what every sentence end folds to
PAUSE = ","  # and every lesser break
STOPS = ".!?…。！？।؟۔\u2029"
PAUSES = ",;:—|•·、，；：،؛\t"
# Characters that part words just as a space does.
BLANKS = '"$()/<=>[\\]^_`{}~'
INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
# Stands before a Chinese character that continues a word.
JOINER = "\ue000"
HAN = "\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_KANA = "\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9d"
# Scripts without spaces are a token a character. The last three are Thai and Lao, Burmese, and Khmer.
UNSPACED = f"{HAN}{_KANA}\u0e01-\u0eff\u1000-\u1049\u1780-\u17d3"
_LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}\u02bc\ufe00-\ufe0f]]"
_GAP = rf"\s{regex.escape(BLANKS)}"

PATTERN = rf"""
      (?: \. (?<![^{_GAP}]\.) (?= (?:NET|[a-z]+) (?!{_LETTER})) )?  # .NET, .csv
      {_LETTER}+
      (?: (?: [{INVISIBLE}]+ | \.(?<=\d\.)(?=\d) ) {_LETTER}+ )*  # soft hyphens; 3.5
      (?: ['’ʼ][sS] (?!{_LETTER})                                 # a possessive is part of its word
        | \+\++ | [+\#] (?!{_LETTER})                             # C++, C#
        | \* (?<=[\p{{Lu}}\d]\*) (?<!\*{_LETTER}+\*) (?!{_LETTER}|\*)  # Sgr A*, not **bold**
      )?
    | {JOINER}? [{UNSPACED}] [\p{{M}}\uff9e\uff9f]*
    | \. (?: (?!{_LETTER}) | (?=\p{{Lu}}\p{{Ll}}) )               # a sentence end, space or no space
    | [,:] (?!\d) | [-–] (?<![^{_GAP}].) (?![^{_GAP}.,])          # but not 3:2, nor X-ray
    | [[{STOPS}{PAUSES}&]--[.,:]]
    | \n [\r\t]* \n
"""
FLAGS = regex.VERBOSE | regex.VERSION1
TOKEN = regex.compile(PATTERN, FLAGS)
