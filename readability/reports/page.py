"""Self-contained HTML pages, in which whatever a template is given is escaped."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from readability.files import atomic_write


@cache
def _templates() -> Environment:
    return Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def write_page(path: Path, template: str, *, language: str, **values: object) -> None:
    """Render a template that extends page.html. `language` is that of the page's own words."""
    html = _templates().get_template(template).render(language=language, **values)
    with atomic_write(path) as file:
        file.write(html.encode(errors="replace"))
