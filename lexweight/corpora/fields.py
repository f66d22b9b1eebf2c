"""Which fields of a record hold its text, title, id and address."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from lexweight.tables.headings import plain

if TYPE_CHECKING:
    from lexweight.settings.base import TextSettings


def _names(listed: str) -> tuple[str, ...]:
    return tuple(listed.split())


# All are as `plain` writes them.
_ABSTRACTS = _names("""abstract abstracts abstractnote abstracttext résumé zusammenfassung resumen resumo
    riassunto аннотация 摘要""")
_BODIES = _names("""content contents body fulltext plaintext rawtext rawcontent pagecontent maintext bodytext
    articletext articlebody selftext texts texte contenu texto contenido conteúdo testo tekst inhalt текст
    正文 内容 本文 본문""")
# These hold the text only in a record that has nothing better.
_LESSER = _names("""article document passage paragraph sentence message post tweet review reviewtext comment
    response transcript speech summary description""")
_TITLES = _names(
    "title articletitle documenttitle headline titre titel título titulo titolo заголовок 标题 제목"
)
_IDS = _names("id docid documentid articleid paperid uuid uid identifier identifiant pmid eid utuniquewosid")
_URLS = _names("url link uri lien adresseurl adresse enlace")
_KEYWORDS = _names("keywords authorkeywords indexkeywords keywordsplus manualtags automatictags motsclés")
TEXT_NAMES = ("text", *_ABSTRACTS, *_BODIES)
# What an export puts in an abstract that is no part of it: Scopus's placeholder and the publisher's notice.
_NOTICE = re.compile(
    r"\A\[No abstract available\]\Z"
    r"|(?<!\w)(Copyright |\(Psyc\w+ Database Record )?(©|\([Cc]\) (19|20)\d\d\b(?! [a-z])).{0,250}\Z"
)
_FORMATTING = re.compile(r"</?(jats:)?(i|b|em|italic|bold|sub|sup|inf)>")


class Named(NamedTuple):
    """The fields that the user has named."""

    text: str | None = None
    title: str | None = None
    id: str | None = None

    @classmethod
    def of(cls, settings: "TextSettings") -> "Named":
        return cls(settings.text_field, settings.title_field, settings.id_field)


class Fields(NamedTuple):
    id: str | None
    url: str | None
    title: str | None
    text: str | None
    keywords: tuple[str, ...] = ()  # searched with the text, in a bibliography
    is_abstract: bool = False  # then a record may lack it


_WEB_OF_SCIENCE = Fields("UT", None, "TI", "AB", ("DE", "ID"), is_abstract=True)  # its `ID` is keywords


def find_fields(names: Collection[str], named: Named) -> Fields:
    """A role is None if no field has it. So is the text if several may hold it: see `text_fields`."""
    return _find_fields(tuple(names), named)


@lru_cache  # the files of a folder have the same
def _find_fields(names: tuple[str, ...], named: Named) -> Fields:
    by_name = {plain(str(name)): name for name in reversed(names)}

    def first(known: Iterable[str]) -> str | None:
        return next((by_name[name] for name in known if name in by_name), None)

    if {"PT", "TI", "AB"} <= set(names):
        found = _WEB_OF_SCIENCE
    else:
        texts = text_fields(names)
        text = texts[0] if len(texts) == 1 else None
        is_abstract = text is not None and plain(text) in _ABSTRACTS
        keywords = tuple(by_name[name] for name in _KEYWORDS if is_abstract and name in by_name)
        ids = (*_IDS, "key") if is_abstract else _IDS  # Zotero's
        id, url, title = (field_named(names, own[0]) or first(own) for own in (ids, _URLS, _TITLES))
        found = Fields(id, url, title, text, keywords, is_abstract)
    given: dict[str, Any] = {role: _key(names, name) for role, name in named._asdict().items() if name}
    if named.text:
        given |= {"keywords": (), "is_abstract": found.is_abstract and given["text"] == found.text}
    found = found._replace(**given)
    return found._replace(title=None) if found.title == found.text else found


def text_fields(names: Collection[str]) -> list[str]:
    """Those that are likeliest to hold the text."""
    if text := field_named(names, "text"):
        return [text]
    tiers = ([name for name in names if plain(str(name)) in tier] for tier in (_ABSTRACTS + _BODIES, _LESSER))
    return next(filter(None, tiers), [])


def field_named(fields: Collection[str], name: str) -> str | None:
    """The one of `fields` that is `name`, in any letter case."""
    if name in fields:
        return name
    return next((key for key in fields if str(key).strip().casefold() == name.casefold()), None)


def value_at(record: Any, key: str | None) -> Any:
    """The value of a field, or of one inside it, as in `meta.title`. A list of objects gives a list."""
    if isinstance(record, list):
        return [value for item in record if (value := value_at(item, key)) is not None] or None
    if key is None or not isinstance(record, Mapping):
        return None
    if (own := field_named(record, key)) is not None:
        return record[own]
    outer, _, inner = key.partition(".")
    return value_at(record.get(field_named(record, outer)), inner) if inner else None


def has_field(record: Mapping[str, Any], name: str) -> bool:
    return field_named(record, name) is not None or value_at(record, name) is not None


def is_lesser(name: str) -> bool:
    return plain(name) in _LESSER


def plain_abstract(abstract: str) -> str:
    return _NOTICE.sub("", _FORMATTING.sub("", abstract)).rstrip()


def _key(names: Collection[str], name: str) -> str | None:
    return field_named(names, name) or (name if field_named(names, name.partition(".")[0]) else None)
