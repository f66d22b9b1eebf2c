"""British spellings as American ones.

By parts of words, so that technical words follow too: `reionisation`, `leukaemogenesis`. A rule may make
nonsense of a word (`precize`), which does no harm, but must never make another word of it (`four`, `acre`).
"""

import re
from functools import cache

import regex

from lexweight.text.slices import Slices

_MANY = 100_000  # characters, from which it pays to pick out the words that a rule might change

_OUR = """
arb ard arm behavi cand clam col demean endeav fav ferv flav glam harb hon hum lab neighb od parl ranc
rig rum savi sav splend succ tum val vap vig
"""
_RE = "calib cent fib goit lit louv lust meag met mit nit och sab scept sepulch somb spect theat tit uv"
_LL = """
cancel channel counsel dial duel equal fuel funnel initial jewel label level marshal marvel model panel
pedal pencil quarrel revel rival shovel signal spiral total travel tunnel wool
"""
_AE = r"""(?: (?<=\w\wae|hae)(?=m) | (?<=pae)(?=d) | (?=sth|sar|sium|tiol) | (?<=[cfn]ae)(?=c)
    | (?<=(?:pal|arch|spel)ae)(?=o) | (?<=[imn]ae)(?=v) | (?<=chimae|hyae|melae) )"""
_OE = r"(?: (?=dem|soph|str[aoiu]) | (?<=foe)(?=t) | (?<=coe)(?=li) | (?<=rrhoe|pnoe|homoe|manoe|amoe) )"
_PARTS = """
aeroplane/airplane aluminium/aluminum artefact/artifact carburettor/carburetor defence/defense
jewellery/jewelry licence/license mollusc/mollusk mould/mold moult/molt moustache/mustache
offence/offense plough/plow pretence/pretense pyjama/pajama sceptic/skeptic smoulder/smolder sulph/sulf
yoghurt/yogurt
"""
_WORDS = """
ageing/aging cosy/cozy disc/disk enrol/enroll enrolment/enrollment fulfil/fulfill fulfilment/fulfillment
grey/gray instalment/installment judgement/judgment acknowledgement/acknowledgment kerb/curb
practise/practice skilful/skillful tyre/tire wilful/willful
"""
_WITHIN = [pair.encode().split(b"/") for pair in _PARTS.split()]
_WHOLE = dict(pair.split("/") for pair in _WORDS.split())
_WHOLE_WORD = re.compile(rf"\0({'|'.join(_WHOLE)})(?=s?\0)")
# Stems if any, the letters that follow one, what must be around those, and the American letters.
_RULES = [
    (_OUR, "our", "", "or"),
    ("", "ise", r"(?<=\w{3}ise)(?=(?:[dsr]?|rs)\0)", "ize"),
    ("", "isa", r"(?<=\w{3}isa)(?=(?:tions?|tional|ble|bility)\0)", "iza"),
    ("", "ising", r"(?<=\w{3}ising)(?=\0)", "izing"),
    ("", "lys", r"(?=(?:e[dr]?|ers|ing)\0)", "lyz"),
    (_RE, "re", r"(?=s?\0|glass|board|line|piece|scope)", "er"),
    ("cent uv", "red", "", "ered"),
    ("cent uv", "ring", "", "ering"),
    (" ".join(stem[:-1] for stem in _LL.split()), "ll", r"(?=(?:e[dnr]|[eo]rs?|ing|ous)?\0)", "l"),
    ("anal catal dial homol monol orthol paral", "ogue", "", "og"),
    ("", "gramme", r"(?=s?\0)", "gram"),
    ("", "ae", _AE, "e"),
    ("", "oe", _OE, "e"),
]
_SIGNS = [  # a word that has none of these stays as it is
    *(british.decode() for british, _ in _WITHIN),
    *_WHOLE,
    *(stem + ending for stems, ending, _, _ in _RULES for stem in stems.split() or [""]),
]


def american(words: str) -> str:
    """Of words in small letters, each followed by \\0."""
    if len(words) < _MANY:
        return _respelled(words)
    every = Slices.between_nuls(words.encode(errors="surrogatepass"))
    doubtful = every.take(every.may_hold(_SIGNS))
    respelled = _respelled(doubtful.spaced(b"\0").decode(errors="surrogatepass"))
    return doubtful.replaced(respelled.encode(errors="surrogatepass")).decode(errors="surrogatepass")


def _respelled(words: str) -> str:
    # One emoji makes a string four bytes a letter, and thrice as slow to search.
    encoded = words.encode(errors="surrogatepass")
    for british, other in _WITHIN:
        encoded = encoded.replace(british, other)
    words = encoded.decode(errors="surrogatepass")
    for rule, replacement in _compiled():
        words = rule.sub(replacement, words)
    return _WHOLE_WORD.sub(lambda word: f"\0{_WHOLE[word[1]]}", f"\0{words}")[1:]


@cache
def _compiled() -> list[tuple[regex.Pattern[str], str]]:
    """The ending comes first, since a search is quickest from a fixed string."""
    return [
        (regex.compile(f"{ending}(?<=(?:{'|'.join(stems.split())}){ending}){context}", regex.VERBOSE), other)
        for stems, ending, context, other in _RULES
    ]
