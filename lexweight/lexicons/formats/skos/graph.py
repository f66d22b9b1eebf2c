"""An RDF file's statements, and which of its subjects are concepts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from pyoxigraph import Literal, NamedNode, Quad, QuadParser, RdfFormat, parse

from lexweight.common.errors import InputError
from lexweight.lexicons.formats.xml import self_contained

SKOS = "http://www.w3.org/2004/02/skos/core#"
OWL = "http://www.w3.org/2002/07/owl#"
OURS = "urn:lexweight:property:"
MINTED = "urn:lexweight:concept:"  # for a term that came with no URI
SCHEME = "urn:lexweight:lexicon:"
IN_CATEGORY = "inCategory"  # leads to a concept's figures in one of several categories
NO_BASE = "file:///"  # what a relative URI is read against
_XL = "http://www.w3.org/2008/05/skos-xl#"
_RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
_RDFS = "http://www.w3.org/2000/01/rdf-schema#"
_OBO = "http://purl.obolibrary.org/obo/"
_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"

_PROPERTIES = {
    **{SKOS + name: name for name in ("prefLabel", "altLabel", "definition", "notation")},
    **{_XL + name: name for name in ("prefLabel", "altLabel", "literalForm")},
    _RDF + "type": "type",
    _RDFS + "label": "label",
    OWL + "deprecated": "deprecated",
    # Broad, narrow and related synonyms name other things.
    _IN_OWL + "hasExactSynonym": "altLabel",
    _OBO + "IAO_0000118": "altLabel",  # "alternative label"
    _OBO + "IAO_0000115": "definition",
}
_LINKS = {SKOS + "broader": "broader", SKOS + "narrower": "narrower", _RDFS + "subClassOf": "broader"}
_OWL_PROPERTIES = ("ObjectProperty", "DatatypeProperty", "AnnotationProperty")
_KINDS = {
    **dict.fromkeys((SKOS + name for name in ("ConceptScheme", "Collection", "OrderedCollection")), "other"),
    **dict.fromkeys(
        (_RDF + "Property", OWL + "Ontology", *(OWL + name for name in _OWL_PROPERTIES)), "other"
    ),
    **dict.fromkeys((OWL + "Class", _RDFS + "Class"), "class"),
    OWL + "DeprecatedClass": "other",
}
_BUILT_IN = (OWL + "Thing", OWL + "Nothing", _IN_OWL + "ObsoleteClass")
_XML_OPENING = re.compile(r"\s*<([?!]|[\w:.-]+\s)")
_NAMESPACE = re.compile(r'xmlns:(\w+)="([^"&]+)"')
_ROOT_TAG = 20_000  # characters in which to look for it

Node = Any  # a URI, a blank node or a literal
Description = dict[str, list[Node]]  # what is said of one subject: each property's objects
Links = list[tuple[Node, Node]]  # from a concept to a broader one


class Statements:
    """Read as they are asked for. `prefixes` are known after that."""

    def __init__(self, text: str, place: str) -> None:
        is_xml = _XML_OPENING.match(text)
        self._namespaces = dict(_NAMESPACE.findall(text, 0, _ROOT_TAG)) if is_xml else {}
        self._place, self._syntax = place, RdfFormat.RDF_XML if is_xml else RdfFormat.TURTLE
        data = self_contained(text, place) if is_xml else text
        # Lenient about the spaces in URIs and the `en_GB` tags that real thesauri have.
        self._parser: QuadParser = parse(data, self._syntax, base_iri=NO_BASE, lenient=True)

    def __iter__(self) -> Iterator[Quad]:
        try:
            yield from self._parser
        except (SyntaxError, ValueError) as error:
            line = getattr(error, "lineno", None)
            cause = re.sub(r"^Parser error .*?: ", "", str(getattr(error, "msg", error)))[:200]
            raise InputError(
                f"{self._place}{f', line {line}' if line else ''}: this is not valid {self._syntax.name} "
                f"({cause}). Correct it or export it again."
            ) from None

    @property
    def prefixes(self) -> dict[str, str]:
        return self._namespaces | self._parser.prefixes


def descriptions(statements: Iterable[Quad], links: Links | None = None) -> dict[Node, Description]:
    """Of the properties that are read. Ours keep their URIs; a subject's kind is a key with no objects.

    `links` is filled if given. It is kept apart, so that the subjects are always numbered alike.
    """
    names = _PROPERTIES | _LINKS
    described: defaultdict[Node, Description] = defaultdict(dict)
    for quad in statements:
        if (name := names.get(predicate := quad.predicate.value)) is None:
            name = names[predicate] = predicate if predicate.startswith(OURS) else ""
        if name == "type":
            if kind := _KINDS.get(getattr(quad.object, "value", "")):
                described[quad.subject][kind] = []
        elif name in ("broader", "narrower"):
            if links is not None:
                links.append(
                    (quad.subject, quad.object) if name == "broader" else (quad.object, quad.subject)
                )
        elif name:
            described[quad.subject].setdefault(name, []).append(quad.object)
    described.default_factory = None
    return described


def concepts_of(described: dict[Node, Description]) -> list[tuple[Node, Description]]:
    """Those with a preferred label, and an ontology's classes, but not the few of a thesaurus's schema."""
    preferred, classes = [], []
    for subject, own in described.items():
        if "other" in own or is_deprecated(own):
            continue
        if "prefLabel" in own:
            preferred.append((subject, own))
        elif "class" in own and "label" in own and subject.value not in _BUILT_IN:
            classes.append((subject, own))
    is_thesaurus = not classes or sum("class" not in own for _, own in preferred) >= len(classes)
    return preferred if is_thesaurus else preferred + classes


def is_deprecated(description: Description) -> bool:
    flags = description.get("deprecated")
    return bool(flags and any(isinstance(f, Literal) and f.value.lower() in ("true", "1") for f in flags))


def is_uri(text: str) -> bool:
    try:
        NamedNode(text)
    except ValueError:
        return False
    return True
