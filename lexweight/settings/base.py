"""What the settings of every command share."""

import codecs
import logging
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from lexweight.common.errors import InputError
from lexweight.common.marks import OUR_NAME
from lexweight.common.outputs import Outputs

log = logging.getLogger(__name__)
_ISO_639_1 = """
aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv dz ee el
en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie ig ii ik io is it
iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt
my na nb nd ne ng nl nn no nr nv ny oc oj om or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl
sm sn so sq sr ss st su sv sw ta te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo
za zh zu
"""


def _language(given: str) -> str:
    code = given.strip().lower().replace("_", "-").partition("-")[0]
    if code not in _ISO_639_1.split():
        raise ValueError("it is not a language's two-letter ISO 639-1 code, such as en, fr or zh")
    return code


def _encoding(name: str) -> str:
    try:
        b"text".decode(name, "replace")
    except LookupError:
        raise ValueError("it is not an encoding; try utf-8, cp1252 or utf-16") from None
    return codecs.lookup(name).name


def _user_cache() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("lexweight")


# A repeatable option may be given one value.
Repeatable = BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])
UserPath = Annotated[Path, AfterValidator(Path.expanduser)]


class Typed(str):
    """The type that a setting has as a keyword, where that is wider than its annotation."""


def _reusable(given: object) -> object:
    """An iterator could be read only once."""
    return list(given) if isinstance(given, Iterator) else given


def _if_any(given: object) -> object:
    """An empty list says nothing."""
    given = _reusable(given)
    return None if isinstance(given, list | tuple) and not given else given


# These are checked when they are loaded.
Unchecked = Annotated[Any, BeforeValidator(_if_any)]
Documents = Annotated[Unchecked, Typed("DocumentsInput | None")]
# Here an empty list is a mistake, since leaving them out changes the result.
Reference = Annotated[Any, BeforeValidator(_reusable), Typed("DocumentsInput | None")]


class Settings(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, defer_build=True, coerce_numbers_to_str=True, allow_inf_nan=False
    )

    @classmethod
    def of(cls, options: Mapping[str, Any], places: Mapping[str, str] | None = None) -> Self:
        """Validate options. `places` says where each was written, for the message."""
        try:
            return cls.model_validate({name: value for name, value in options.items() if value is not None})
        except ValidationError as invalid:
            # A misspelt name comes first: it may be why another is missing.
            error = min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
        name = str(error["loc"][0]) if error["loc"] else ""
        cause = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        if error["type"] == "extra_forbidden":
            nearest = get_close_matches(name.lower(), cls.model_fields, n=1, cutoff=0.5)
            hint = (
                f"Did you mean {nearest[0]!r}?"
                if nearest
                else f"The settings are {', '.join(cls.model_fields)}."
            )
            message = f"There is no setting {name!r}. {hint}"
        elif error["type"] == "missing":
            message = f"The setting {name!r} is needed: give --{name.replace('_', '-')}."
        else:
            message = f"{name} cannot be {str(error['input'])[:80]!r}: {cause}." if name else cause
        raise InputError(f"{places[name]}: {message}" if places and name in places else message)


class TextSettings(Settings):
    language: Annotated[str, AfterValidator(_language)] = Field(
        "en", description="ISO 639-1 code of the language."
    )
    encoding: Annotated[str, AfterValidator(_encoding)] | None = Field(
        None, description="Encoding of the input files, where detecting it goes wrong."
    )
    text_field: str | None = Field(
        None, min_length=1, description="The field or column of a document's text, if it is not found."
    )
    title_field: str | None = Field(None, min_length=1, description="That of its title.")
    id_field: str | None = Field(None, min_length=1, description="That of its id.")
    check_texts: bool = Field(True, description="Refuse documents that are in another language, or garbled.")
    cache: UserPath = Field(
        default_factory=_user_cache,
        description="Folder for fetched results and indexes. By default, your user cache folder.",
    )

    @property
    def names_language(self) -> bool:
        return "language" in self.model_fields_set

    def in_language(self, known: str | None, because: str = "The lexicon was made for") -> Self:
        """With the language that an input is known to be in, unless the user has named one."""
        if known not in _ISO_639_1.split() or self.names_language:
            return self
        if known != self.language:
            log.info(f"{because} {known!r}, so that is taken as --language.")
        return self.model_copy(update={"language": known})


class LexiconSettings(TextSettings):
    column: Annotated[tuple[str, ...], Repeatable, Typed("str | int | Sequence[str | int]")] = Field(
        (), description="Where the terms are: a header, a number from 1 or a dotted key. Repeatable."
    )
    alternatives: bool = Field(True, description="Count a thesaurus's alternative labels as their concept.")
    categories: bool = Field(
        True, description="Take each of a dictionary's categories as a theme of its own."
    )
    category: str | None = Field(None, min_length=1, description="Take only this category of a dictionary.")
    category_level: int | None = Field(
        None,
        ge=1,
        description="Take nested categories, or a thesaurus's branches, at this level; 1 is the top.",
    )


class OutputSettings(Settings):
    out: UserPath = Field(Path("out"), description="Folder for the output files.")
    overwrite: bool = Field(False, description="Replace files there even if lexweight did not write them.")

    @property
    def writes(self) -> bool:
        """A Python call writes files only if it names a folder or a format; the command line always does."""
        return bool(self.model_fields_set & {"out", "format"})

    def outputs(self, stem: str, marks: Mapping[str, bytes], inputs: Iterable[Path | None]) -> Outputs:
        """The files that this run is to write, which may be none."""
        wanted = dict.fromkeys(marks, OUR_NAME) if self.overwrite else marks
        return Outputs(self.out, stem, wanted if self.writes else {}, inputs)
