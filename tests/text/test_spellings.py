"""Marks, particles, capitals, second spellings and wildcards, seen through `weigh`."""

import json
from itertools import product
from string import ascii_lowercase

import pytest


def case(name, language, terms):
    """Each term has the texts that hold it, then after `//` those that do not. `|` parts texts."""
    return pytest.param(language, terms, id=name)


MARKS = [
    case(
        "swedish", "sv", {"lån": "ett lån|lånet // län|länet|lön", "kål": "kål // kal", "kal": "kal // kål"}
    ),
    case("tones", "vi", {"cá": "con cá // cả|ca hát", "hòa": "hoà // hoa", "người": "nguoi // ngươi"}),
    case(
        "left off", "fr", {"comète": "COMETES|comete", "tâche": "tâches // tache", "pêche": "peche // péché"}
    ),
    case(
        "listed misspellings",
        "fr",
        {"matière": "matiere", "père": "peres", "frere": "frère", "mètre": "mètre"},
    ),
    case(
        "listed, but not in use",
        "fr",
        {"moitié": "moitie|moities", "définitif": "definitif|definitifs", "comite": "comité"},
    ),
    case(
        "rare, but in use",
        "fr",
        {"forêt": "forêts // foret", "congrès": "congrès // congre", "salarié": "salariés // salarie"},
    ),
    case(
        "listed without an accent",
        "es",
        {
            "carácter": "caracter",
            "extraído": "extraido|extraidos",
            "sábana": "sábanas // sabana",
            "jugó": "jugó // jugo",
        },
    ),
    case("one term without", "fr", {"peche": "pêche|péché", "tache": "taches // tâche", "île": "ile"}),
    case("lexicon without", "fr", {"etoile": "étoiles", "tache": "tache|tâches"}),
    case("tilde", "es", {"año": "años // ano", "papa": "papas // papá", "órbita": "órbitas // orbita"}),
    case("umlaut", "de", {"Stück": "Stücke // Stuck", "Röntgenstern": "Roentgenstern|Röntgensterne"}),
    case("loans", "en", {"café": "cafe", "naive": "naïve", "résumé": "résumés // resume", "Gödel": "Godel"}),
    case("two words left bare", "ro", {"școală": "scoala|şcoală // scula"}),
    case("no dictionary", "yo", {"ọkọ": "ọkọ // oko"}),
]
PARTICLES = [
    case(
        "korean",
        "ko",
        {
            "혜성": "혜성은|혜성을|혜성들에게도|혜성이다|혜성입니다",
            "별": "별이|별은 // 별도|이별",
            "GPS": "GPS로",
            "고양": "고양을 // 고양이|고양이가",
            "블랙홀": "블랙홀로|블랙홀의|블랙홀이라는",
            "전기전도도": "전기전도도가|전기전도도",
            "인공 지능": "인공지능은 // 인공은 지능",
            "관측": "관측했다",
        },
    ),
    case(
        "hebrew",
        "he",
        {
            "כוכב": "הכוכב|וכוכב|בכוכב|ולכוכבים|כשהכוכב",
            "לב": "הלב // כלב",
            "חור שחור": "החור השחור|לחורים שחורים",
            "מגנטר": "במגנטר|המגנטר|ומהמגנטרים // גנטר",
        },
    ),
    case(
        "arabic",
        "ar",
        {
            "كوكب": "بكوكب|وكوكب|للكواكب|كوكبها",
            "مجرة": "مجرتنا|بالمجرة",
            "حر": "الحر // بحر",
            "بوزون": "والبوزون",
        },
    ),
    case(
        "japanese",
        "ja",
        {
            "タイ": "タイへ|タイ料理 // タイトル|スタイル|タイミング",
            "京都": "京都大学 // 東京都",
            "ネットワーク": "ニューラルネットワーク",
            "イン": " // バイオインフォマティクス",
        },
    ),
    case("thai", "th", {"ตา": "ตาของเขา // ตาราง|ตามมา", "ดาวหาง": "ดาวหางโคจร", "ยา": "ยาแก้ปวด // ยางพารา"}),
    case("traditional chinese", "zh", {"和服": "穿和服 // 產品和服務", "網絡": "計算機網絡"}),
]
CAPITALS = [
    case(
        "genes", "en", {"WAS": "WAS // was", "CAT": "CAT // cats", "CLOCK": "CLOCK // clock", "TP53": "TP53"}
    ),
    case("acronyms", "en", {"WHO": "WHO // who", "AIDS": "AIDS // aids", "UNESCO": "UNESCO", "CPU": "CPUs"}),
    case("short words typed loud", "en", dict.fromkeys(["SUN", "MOON", "COMET"], "sun moon comet")),
    case("only short words", "en", dict.fromkeys(["SUN", "MOON", "STAR", "UFO"], "sun moon star ufo")),
    case("short genes", "en", {"WAS": "WAS // was", "CAT": "CAT // cat", "SET": "SET // set"}),
    case("possessive", "en", {"Women's Health": "women's health", "Earth's core": "earth's core"}),
    case("typed loud", "en", {"SUN": "the sun", "COMET": "a comet", "TAX*": "taxes"}),
    case(
        "inner capital",
        "en",
        {
            "dE": "dE|dEs // DES|de|De|DE",
            "cAMP": "cAMP // camp|CAMP",
            "PageRank": "pagerank",
            "pH": "pH // PH",
        },
    ),
    case(
        "function word",
        "en",
        {
            "Of stars": "Of stars // of stars",
            "Herbig Be stars": "Herbig Be star // Herbig be stars",
            "He": "He // he",
            "In vitro": "in vitro",
            "Line Of Sight": "line of sight",
            "Stars": "Of stars|of stars|Herbig Be star|Herbig be stars",
        },
    ),
]
SPELLINGS = [
    case(
        "greek",
        "en",
        {
            "beta-carotene": "β-carotene|Beta carotene",
            "TNFα": "TNF-α|TNF-alpha|TNFalpha|TNF α // TNF-β",
            "NF-kappa B": "NF-κB|NFκB|NF-kappaB",
            "H alpha": "Hα|H$\\alpha$|Halpha",
            "mug": "mug // μg",
        },
    ),
    case(
        "british",
        "en",
        {
            "tumor": "tumours",
            "muscle fibre": "muscle fibers",
            "reionization": "reionisation|re-ionisation",
            "leukaemia": "leukemia",
            "esophagus": "oesophagus",
            "modeling": "modelling // model",
            "sulphate": "sulfates",
            "disk": "discs",
            "four": " // for",
            "timbre": " // timber",
        },
    ),
    case(
        "stops",
        "en",
        {
            "USA": "U.S.A.|U.S.A // usa",
            "U.S. Army": "US Army|U. S. Army // us army",
            "Ph.D.": "PhD|Ph.D. students",
            "St Louis": "St. Louis",
            "E coli": "E. coli",
            "B stars": " // and B. Stars are",
            "J. R. R. Tolkien": "J.R.R. Tolkien",
            "a.m.": "9 a.m. // I am",
        },
    ),
    case(
        "hyphens",
        "en",
        {"e-mail": "email", "IL6": "IL-6", "M 31": "M31", "nonlinear": "non-linear", "S-layer": " // slayer"},
    ),
    case(
        "typesetting",
        "en",
        {
            "spectropolarimetry": "spectropo-\nlarimetry|spectro-\npolarimetry",
            "nebula": "neb- \nula|neb-\r\n     ula|neb- ula|neb\u00ad\nula // neb-\n\nula",
            "asteroid": "aster\u2010\noid",
            "star-forming": "star-\nforming",
            "Stokes": "Navier-\nStokes",
            "post": "pre- and post-war",
        },
    ),
    case("plurals", "en", {"Stellar masses": "stellar mass", "team": "teams", "new": " // news"}),
    case("greek in french", "fr", {"bêta-carotène": "β-carotène", "particule α": "particules alpha"}),
    case("greek in spanish", "es", {"partícula α": "partículas alfa"}),
    case("serbian", "sr", {"звезда": "zvezde|Звезде", "koji": "који"}),
]
WILDCARDS = [
    case(
        "globs",
        "en",
        {
            "econom*": "Economy|economic|econom // uneconomic",
            "labour market*": "labour marketplaces|labor markets // labour. Markets",
            "*itis": "arthritis // itises",
            "wom?n": "women|woman // womn",
            "un*able": "unthinkable // able",
            "*craft*": "aircrafts",
            "bank * england": "Bank of England // bank England|bank, England",
            "labour*": "labourer|labour marketplaces|labour. Markets // laboratory",
            "US*": "USA // use",
        },
    ),
    case(
        "literal stars",
        "en",
        {
            "Sgr A*": "Sgr A* // Sgr A East|Sgr Ab",
            "a*": "a* // a|and",
            "*s": " // s|cats",
            "HLA-B*27": "HLA-B*27",
        },
    ),
    case("shifting accents", "es", {"econom*": "económico|economía", "añ*": "añejo // anual"}),
    case("letters", "sv", {"kal*": "kalla // kålrot", "lån*": "lånet // länet"}),
    case("no spaces", "ja", {"タイ*": "タイ|タイトル // スタイル", "*タイル": "スタイル"}),
    case("hangul", "ko", {"경제*": "경제학은|경제 // 비경제"}),
]


@pytest.mark.parametrize(("language", "terms"), [*MARKS, *PARTICLES, *CAPITALS, *SPELLINGS, *WILDCARDS])
def test_a_term_is_found_in_its_own_forms_and_no_others(weigh, language, terms):
    wanted, tried = {}, {}
    for term, texts in terms.items():
        holders, _, others = texts.partition(" // ")
        wanted[term] = {*holders.split("|")} - {""}
        tried[term] = wanted[term] | {*others.split("|")} - {""}
    weighted = weigh(terms, sorted(set().union(*tried.values())), language)
    found = {term: {hit.text for hit in weighted.hits(term)} & tried[term] for term in terms}
    assert {term: found[term] ^ wanted[term] for term in terms if found[term] != wanted[term]} == {}


def test_a_large_vocabulary_is_spelled_as_a_small_one(cli, write_corpus, tmp_path):
    """Its words are screened before the rules, and shared among the cores."""
    american = "tumor realize analyze liter centered modeling catalog program anemia edema sulfur gray"
    british = (
        "tumours realised analysing litres centred modelling catalogue programme anaemia oedema sulphur grey"
    )
    filler = ["zq" + "".join(letters) for letters in product(ascii_lowercase[:19], repeat=4)]
    texts = [" ".join(filler[start : start + 100]) for start in range(0, len(filler), 100)]
    corpus = write_corpus([british.upper(), *texts, f"Lastly: {british}"])
    (tmp_path / "terms.txt").write_text(american.replace(" ", "\n"))
    done = cli("weigh", "terms.txt", "--corpus", corpus, "--format", "json", "--no-check-texts")
    assert done.returncode == 0, done.stderr
    rows = json.loads((tmp_path / "out/terms.json").read_bytes())["terms"]
    assert {row["term"]: row["occurrences"] for row in rows} == dict.fromkeys(american.split(), 2)
