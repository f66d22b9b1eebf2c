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
# Stands before a character that continues a word, in a script without spaces.
JOINER = "\ue000"
HAN = "\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_KANA = "\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9d"
# Scripts without spaces are a token a character. The last three are Thai and Lao, Burmese, and Khmer.
UNSPACED = f"{HAN}{_KANA}\u0e01-\u0eff\u1000-\u1049\u1780-\u17d3"
HANGUL = "\u1100-\u11ff\u3131-\u318e\uac00-\ud7a3"  # apart from other letters, as in `GPS로`
# ASCII is named first, since a range is quicker to test than a property.
LETTER = rf"[[a-zA-Z0-9]||[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}{HANGUL}\u02bc\ufe00-\ufe0f]]]"
HYPHENS = "-\u2010\u2011\u00ad"
LONGEST_GAP = 16  # spaces and line ends between the halves of a broken word
_GAP = rf"\s{regex.escape(BLANKS)}"
_INITIAL = r"(?: \p{Lu}\p{Ll}? | \p{Ll} )"
_POSSESSIVE = rf"['’ʼ][sS] (?!{LETTER})"

PATTERN = rf"""
      {_INITIAL} (?: \. {_INITIAL} )+ (?!{LETTER}) \.? (?:{_POSSESSIVE})?  # U.S.A., Ph.D.
    | [\p{{Lu}}\p{{Ll}}] \d* \* (?<!\*\w+\*) (?!{LETTER}|\*)          # Sgr A*, M87*, not *A*
    | (?: \. (?<![^{_GAP}]\.) (?= (?:NET|[a-z]+) (?!{LETTER})) )?  # .NET, .csv
      {LETTER}+
      (?: (?: [{INVISIBLE}]+ | \.(?<=\d\.)(?=\d) ) {LETTER}+ )*   # soft hyphens; 3.5
      (?: {_POSSESSIVE} | \+\++ | [+\#] (?!{LETTER}) )?           # C++, C#
    | {JOINER}? [{UNSPACED}] [\p{{M}}\uff9e\uff9f]*
    | [{HANGUL}]+
    | \. (?: (?!{LETTER}) | (?=\p{{Lu}}\p{{Ll}}) )                # a sentence end, space or no space
    | [,:] (?!\d) | [-–] (?<![^{_GAP}].) (?![^{_GAP}.,])          # but not 3:2, nor X-ray
    | [[{STOPS}{PAUSES}&]--[.,:]]
    | \n [\r\t]* \n
"""
FLAGS = regex.VERBOSE | regex.VERSION1
TOKEN = regex.compile(PATTERN, FLAGS)
