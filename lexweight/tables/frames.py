"""Tables in memory: data frames in, and results out as frames or as a few rows in a notebook."""

import html
import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from itertools import islice
from numbers import Real
from pathlib import Path
from typing import Any, Literal, TypeVar

from lexweight.common.errors import InputError

Row = TypeVar("Row")
Columns = Mapping[str, Sequence[Any]]
_SHOWN_ROWS, _SHOWN_CHARACTERS = 10, 80  # about what pandas shows
_EXACT = 2**53  # a float holds every whole number below this
_SPARSEST = 100  # cells of a column of objects for each that is filled; a judgement of cost
_LANGUAGE = "lexweight_language"  # in a pandas frame's `attrs`, which outlast a choice of rows or columns


def rows_of(given: Any) -> list[Any]:
    """The records of a frame or of a dict of columns, or else the items given. Missing values are None."""
    if hasattr(given, "columns"):
        import narwhals

        if any(getattr(getattr(given, "index", None), "names", ())):  # pandas keeps a key column there
            given = given.reset_index(drop=not set(given.index.names).isdisjoint(given.columns))
        try:
            frame = narwhals.from_native(given).lazy().collect()
        except (TypeError, ValueError) as error:
            raise InputError(f"The frame cannot be read: {error}") from None
        given = {name: _as_entered(column.to_list()) for name, column in frame.to_dict().items()}
    if isinstance(given, Mapping):
        if not is_table(given):
            raise InputError("A dict must hold columns of equal length. Put a single record in a list.")
        return [
            dict(zip(map(str, given), map(_plain, row), strict=True))
            for row in zip(*given.values(), strict=True)
        ]
    if not isinstance(given, Iterable) or isinstance(given, bytes):
        raise InputError(f"{given!r:.60} is not a path, a list or a data frame. Give one of those.")
    return list(map(_plain, _as_entered(list(given)) if hasattr(given, "dtype") else given))


def weights_as_frame(given: Any) -> Any:
    """A pandas series of numbers that is indexed by text is a table of terms and weights."""
    if not hasattr(given, "rename_axis") or hasattr(given, "columns"):
        return given
    is_by_text = any(isinstance(key, str | tuple) for key in given.index)
    if not is_by_text or not all(isinstance(value, Real | None) for value in rows_of(given)):
        return given
    return (given.rename_axis("term") if given.index.nlevels == 1 else given).to_frame("weight")


def frame_language(given: Any) -> str | None:
    """That of the result which a pandas frame or series was taken from."""
    language: str | None = getattr(given, "attrs", {}).get(_LANGUAGE)
    return language


def is_table(given: Mapping[Any, Any]) -> bool:
    columns = [
        value
        for value in given.values()
        if isinstance(value, Collection) and not isinstance(value, str | Mapping)
    ]
    return len(columns) == len(given) and len(set(map(len, columns))) < 2


def _as_entered(column: list[Any]) -> list[Any]:
    """pandas turns whole numbers into floats when one is missing, and the category 1 would be "1.0"."""
    if not all(isinstance(value, float) for value in column):
        return column
    present = [value for value in column if not math.isnan(value)]
    if len(present) == len(column) or not all(one.is_integer() and abs(one) < _EXACT for one in present):
        return column
    return [None if math.isnan(value) else int(value) for value in column]


def _plain(value: Any) -> Any:
    if type(value) is str:
        return value
    if hasattr(value, "as_py"):  # an item of Arrow's array
        return _plain(value.as_py())
    if isinstance(value, Mapping) or hasattr(value, "_asdict"):
        return {
            key: _plain(item)
            for key, item in (value if isinstance(value, Mapping) else value._asdict()).items()
        }
    value = value.tolist() if hasattr(value, "tolist") else value  # numpy's arrays and numbers
    missing = type(value).__name__ in ("NAType", "NaTType") or (isinstance(value, float) and value != value)
    return None if missing else value


class Tabular:
    """A result that is a table."""

    def _columns(self) -> Columns:
        raise NotImplementedError

    def to_frame(self, library: Literal["pandas", "polars"] | None = None) -> Any:
        """As a data frame: of pandas if it is installed, and otherwise of polars."""
        import narwhals

        names = [library] if library else ["pandas", "polars"]
        installed: Any = next(filter(find_spec, names), None)
        if not installed:
            raise InputError(f"to_frame() needs {' or '.join(names)}. Run pip install {names[0]}.")
        columns = {name: _frame_column(cells, installed) for name, cells in self._columns().items()}
        frame = narwhals.from_dict(columns, backend=installed).to_native()
        if installed == "pandas" and (language := getattr(self, "provenance", {}).get("language")):
            frame.attrs[_LANGUAGE] = language
        return frame

    def _repr_html_(self) -> str:
        columns = self._columns()
        size = max(map(len, columns.values()), default=0)
        rows = islice(zip(*columns.values(), strict=True), _SHOWN_ROWS)
        head = "".join(f"<th>{_shown(name)}</th>" for name in columns)
        body = "".join(f"<tr>{''.join(f'<td>{_shown(cell)}</td>' for cell in row)}</tr>" for row in rows)
        count = f"<p>{min(size, _SHOWN_ROWS)} of {size:,} rows</p>"
        # The class keeps a notebook from reading `$` as mathematics.
        return f'<table class="tex2jax_ignore"><tr>{head}</tr>{body}</table>{count}'


def _frame_column(cells: Sequence[Any], library: str) -> Any:
    types = set(map(type, cells))
    if {int, float} <= types:  # polars refuses a float in a column that starts with whole numbers
        return [float(cell) if type(cell) is int else cell for cell in cells]
    if library == "pandas" and types == {int, type(None)} and any(abs(cell or 0) >= _EXACT for cell in cells):
        return import_module(library).array(cells)  # by default it would round them to floats
    if library == "polars" and types & {list, dict}:
        return _nested(cells)
    return [list(cell) if isinstance(cell, tuple) else cell for cell in cells]


def _nested(cells: Sequence[Any]) -> Any:
    """polars takes their type from the first, and Arrow from them all. If they have none, they are JSON."""
    import pyarrow
    from pydantic_core import to_json

    keys = Counter(_keys(cells))
    if len(keys) * len(cells) <= _SPARSEST * max(keys.total(), len(cells)):  # each row has room for every key
        with suppress(pyarrow.ArrowException, OverflowError):
            return pyarrow.array(cells)
    return [
        None if cell is None else to_json(cell, fallback=str, bytes_mode="base64").decode() for cell in cells
    ]


def _keys(values: Iterable[Any]) -> Iterator[Any]:
    """Those of the objects among them, at any depth."""
    for value in values:
        if isinstance(value, dict):
            yield from value
            yield from _keys(value.values())
        elif isinstance(value, list):
            yield from _keys(value)


def _shown(cell: object) -> str:
    if isinstance(cell, tuple):
        text = ", ".join(map(str, cell))
    elif isinstance(cell, float):
        text = f"{cell:.4g}"
    else:
        text = "" if cell is None else str(cell)
    return html.escape(text[:_SHOWN_CHARACTERS] + "…" * (len(text) > _SHOWN_CHARACTERS))


class Listing(list[Row], Tabular):
    """A result that is a list of rows: named tuples, or single values if it has one field."""

    def __init__(self, rows: Iterable[Row], fields: Sequence[str], files: tuple[Path, ...] = ()) -> None:
        super().__init__(rows)
        self.fields = fields
        self.files = files  # those written

    def __repr__(self) -> str:
        more = f" and {len(self) - _SHOWN_ROWS:,} more" if len(self) > _SHOWN_ROWS else ""
        return f"{self[:_SHOWN_ROWS]!r}{more}"

    def _columns(self) -> Columns:
        if len(self.fields) == 1:
            return {self.fields[0]: self}
        return {name: [getattr(row, name) for row in self] for name in self.fields}
