"""Settings in a YAML file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import Field

from lexweight.common.errors import InputError
from lexweight.settings.base import Repeatable, UserPath
from lexweight.settings.weighing import WeighSettings

_MOST_CHARACTERS = 1_000_000
_PATHS = ("lexicon", "corpus", "reference", "out", "cache")


class RunSettings(WeighSettings):
    lexicon: Annotated[tuple[UserPath, ...], Repeatable] = Field(
        min_length=1, description="The lexicons to weigh."
    )


def read_config(path: Path, text: str, overrides: Mapping[str, Any]) -> RunSettings:
    """Paths in the file are relative to it. Every value is read as text, so `language: no` is Norwegian."""
    options: dict[str, Any] = {}
    places: dict[str, str] = {}
    for key, node in _entries(path, text):
        name, place = str(key.value).replace("-", "_"), f"{path}, line {key.start_mark.line + 1}"
        if name in places:
            raise InputError(
                f"{place}: {name} is set twice. Keep one, with a list if it takes several values."
            )
        items = node.value if isinstance(node, yaml.SequenceNode) else [node]
        if not all(isinstance(item, yaml.ScalarNode) for item in (key, *items)):
            raise InputError(f"{place}: a setting takes a value or a plain list. Remove the nesting.")
        values = [item.value for item in items if item.tag != "tag:yaml.org,2002:null"]
        if name in _PATHS:
            values = [path.parent / Path(value).expanduser() for value in values]
        options[name] = values if isinstance(node, yaml.SequenceNode) else next(iter(values), None)
        places[name] = place
    if not options.get("lexicon") and options.keys() <= RunSettings.model_fields.keys():
        raise InputError(f"{path} names no lexicon. Add a line such as 'lexicon: terms.txt'.")
    if overrides.keys() & {"corpus", "engine"}:  # a source given beside the file takes the place of its own
        options = {name: value for name, value in options.items() if name not in ("corpus", "engine", "url")}
    places = {name: place for name, place in places.items() if name not in overrides}
    return RunSettings.of({"out": "out", **options, **overrides}, places)


def _entries(path: Path, text: str) -> list[tuple[yaml.Node, yaml.Node]]:
    if len(text) > _MOST_CHARACTERS:
        raise InputError(
            f"{path} is over {_MOST_CHARACTERS:,} characters, too long for settings. Is it the right file?"
        )
    try:
        # Nodes, not objects: they know their lines, and aliases are never expanded.
        root = yaml.compose(text, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(
            f"{path}{line} is not valid YAML: {error.problem}. Check indents and quotes."
        ) from None
    except (yaml.YAMLError, RecursionError):
        raise InputError(f"{path} is not a YAML file of settings. Is it the right file?") from None
    if not isinstance(root, yaml.MappingNode):
        raise InputError(
            f"{path} should hold 'name: value' lines. To weigh a lexicon file, use lexweight weigh."
        )
    return list(root.value)
