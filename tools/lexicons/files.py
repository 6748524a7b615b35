"""Reading from wheels, and writing into lexicons/."""

import textwrap
import zipfile
from collections.abc import Iterable
from pathlib import Path

from readability_lexicons import FOLDER


def from_wheel(wheels: Path, package: str, member: str) -> bytes:
    with zipfile.ZipFile(next(wheels.glob(f"{package}-*.whl"))) as wheel:
        return wheel.read(member)


def write_list(code: str, name: str, credit: str, words: Iterable[str]) -> None:
    path = Path(FOLDER, code, "lists", f"{name}.txt")
    path.parent.mkdir(exist_ok=True)
    lines = textwrap.wrap(" ".join(sorted(words)), 100, break_on_hyphens=False)
    path.write_text("\n".join([f"# {credit}", *lines, ""]), encoding="utf-8")
