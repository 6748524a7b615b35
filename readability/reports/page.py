"""Self-contained HTML pages, in which whatever a template is given is escaped."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from readability.errors import UsageError
from readability.files import atomic_write, is_our_page


@cache
def _templates() -> Environment:
    return Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def check_page_path(path: Path, inputs: Iterable[str | Path]) -> None:
    """Refuse, before any work is done, a path at which the page would replace a user's file."""
    if not path.parent.is_dir():
        raise UsageError(f"The folder {path.parent} does not exist. Make it, or choose another.")
    if not path.exists():
        return
    sources = [Path(source) for source in inputs if Path(source).exists()]
    inside = any(path.resolve().is_relative_to(source.resolve()) for source in sources)
    if (
        not path.is_file()
        or path.suffix.lower() not in (".html", ".htm")
        or any(map(path.samefile, sources))
        or (inside and not is_our_page(path))
    ):
        raise UsageError(
            f"The report would replace {path}. Give --html a new name, ending in .html."
        )


def write_page(path: Path, template: str, *, language: str, **values: object) -> None:
    """Render a template that extends page.html. `language` is that of the page's own words."""
    html = _templates().get_template(template).render(language=language, **values)
    with atomic_write(path) as file:
        file.write(html.encode(errors="replace"))
