"""Filling a template. Each extends `base.html`, whose policy forbids loading anything."""

from functools import cache
from typing import Any

import jinja2

from lexweight.common.version import VERSION


def render_page(template: str, **values: Any) -> bytes:
    return (
        _templates()
        .get_template(template)
        .render(version=VERSION, template=template, **values)
        .encode(errors="replace")
    )


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("lexweight", ""),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    templates.globals["number"] = "{:,}".format
    return templates
