"""Web pages from Jinja templates, which escape every value that is not marked as HTML."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

_TEMPLATES = Environment(
    loader=PackageLoader("lecture6", "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, **values: Any) -> str:
    """Fill in a template, named by its path in the package. Pages extend `_support/page.html`."""
    return _TEMPLATES.get_template(template).render(values)
