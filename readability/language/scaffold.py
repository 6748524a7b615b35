"""Writing a new language pack: a small package that installs and works as it is."""

import re
import tomllib
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader

from readability.errors import UsageError
from readability.files import atomic_write
from readability_lexicons import FOLDER

_CODE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8})*")
_FILES = {
    "pyproject.toml": "pyproject.toml",
    "pack.py": "{module}/__init__.py",
    "cases.toml": "{module}/lexicon/cases.toml",
    "connectives.toml": "{module}/lexicon/connectives.toml",
    "frequencies.txt": "{module}/lexicon/frequencies.txt",
    "messages.toml": "{module}/lexicon/messages.toml",
    "stop_words.txt": "{module}/lexicon/stop_words.txt",
    "test_pack.py": "tests/test_pack.py",
}


def known_facts(code: str) -> dict[str, Any]:
    """The language's name and script, and which libraries have it. Empty if none does."""
    known = tomllib.loads((FOLDER / "starters" / "languages.toml").read_text(encoding="utf-8"))
    return dict(known.get(code.partition("-")[0], {}))


def write_pack(code: str, folder: Path, facts: dict[str, Any]) -> None:
    if not _CODE.fullmatch(code):
        raise UsageError(f"{code!r} is no language code. Give its ISO 639 code of 2 or 3 letters.")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(f"{folder} is already there. Name another folder with --output.")
    if not facts.get("name"):
        raise UsageError(f"The code {code!r} is new here. Name its language with --name.")
    if facts.get("unspaced") and not facts.get("letters"):
        raise UsageError("A language without spaces is told by its script. Give its --letters.")
    try:
        re.compile(f"[{facts.get('letters', 'a')}]")
    except re.error as error:
        raise UsageError(f"--letters must be letters or ranges, such as a-z ({error}).") from error
    module = f"readability_{code.replace('-', '_')}"
    # These are source files, not pages: values are quoted by `tojson`.
    templates = Environment(
        loader=PackageLoader(__package__), trim_blocks=True, keep_trailing_newline=True
    )
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
    for template, place in _FILES.items():
        if template == "frequencies.txt" and facts.get("wordfreq"):
            continue
        path = folder / place.format(module=module)
        path.parent.mkdir(parents=True, exist_ok=True)
        text = templates.get_template(f"{template}.jinja").render(facts, code=code, module=module)
        with atomic_write(path) as file:
            file.write(text.encode())
