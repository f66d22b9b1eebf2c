"""Writing any graph as GraphML, as Gephi and networkx read it."""

from collections.abc import Iterable, Iterator, Mapping

from lexweight.common.xml import DECLARATION, SIGNED, escape

Attributes = Mapping[str, str | int | float | bool | None]
Node = tuple[str | int, Attributes]  # its id; Gephi shows the attribute `label`
Edge = tuple[str | int, str | int, Attributes]  # from, to; Gephi draws the attribute `weight`


def graph(
    nodes: Iterable[Node], edges: Iterable[Edge], *, directed: bool = False, about: Attributes | None = None
) -> bytes:
    """An attribute's type follows from its values; None and "" are left out."""
    keys = _Keys(about or {})
    body = [
        f'<graph edgedefault="{"directed" if directed else "undirected"}">{keys.data("all", about or {})}\n'
    ]
    body += (f'<node id="{escape(id)}">{keys.data("node", attributes)}</node>\n' for id, attributes in nodes)
    body += (
        f'<edge source="{escape(source)}" target="{escape(target)}">{keys.data("edge", attributes)}</edge>\n'
        for source, target, attributes in edges
    )
    root = '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    return "".join(
        [SIGNED if about else DECLARATION, root, *keys.declarations(), *body, "</graph>\n</graphml>\n"]
    ).encode()


class _Keys:
    """The attributes seen so far, which GraphML declares ahead of the graph."""

    def __init__(self, about: Attributes) -> None:
        self._about = about
        self._keys: dict[tuple[str, str], tuple[int, set[type]]] = {}

    def data(self, owner: str, attributes: Attributes) -> str:
        parts = []
        for name, value in attributes.items():
            if value is not None and value != "":
                if (owner, name) not in self._keys:
                    self._keys[owner, name] = len(self._keys), set()
                number, types = self._keys[owner, name]
                types.add(type(value))
                text = str(value).lower() if isinstance(value, bool) else escape(value)
                parts.append(f'<data key="k{number}">{text}</data>')
        return "".join(parts)

    def declarations(self) -> Iterator[str]:
        kinds = {"boolean": bool, "long": int, "double": int | float, "string": object}
        for (owner, name), (number, types) in self._keys.items():
            kind = next(kind for kind, base in kinds.items() if all(issubclass(t, base) for t in types))
            # Gephi refuses a key for the graph alone. One for all it shows as a column, with its default.
            default = f"<default>{escape(self._about[name])}</default>" if owner == "all" else ""
            # It would take the ids `d3` and `d7` for yEd's captions.
            key = f'id="k{number}" for="{owner}" attr.name="{escape(name)}" attr.type="{kind}"'
            yield f"<key {key}>{default}</key>\n"
