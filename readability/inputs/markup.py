"""The paragraphs in a tree of XML or HTML, given what each of its elements is for."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TypeAlias

from lxml import etree

from readability.errors import InputError
from readability.inputs import limits
from readability.inputs.prose import is_note_mark, is_prose_cell

Element: TypeAlias = etree._Element

_LINE_BREAK = "\0"  # no parser lets it through, and it is not white space
_MOSTLY_LINKS = 0.8


class Role(Enum):
    INLINE = auto()
    SKIPPED = auto()
    BLOCK = auto()
    HEADING = auto()
    CELL = auto()
    FLOAT = auto()
    """A text box: it is anchored inside a paragraph, but is no part of it."""
    VERBATIM = auto()
    LINK = auto()
    SUPERSCRIPT = auto()
    LINE_BREAK = auto()
    SPACE = auto()
    HYPHEN = auto()


_STANDS_FOR = {Role.LINE_BREAK: _LINE_BREAK, Role.SPACE: " ", Role.HYPHEN: "-"}
_BLOCKS = (Role.BLOCK, Role.HEADING, Role.CELL, Role.VERBATIM)


def parse(data: bytes, name: str, *, is_html: bool = False) -> Element:
    """HTML must come as UTF-8. No entity is expanded, and nothing is fetched."""
    if data.count(b"<") + data.count(b"=") // 2 > limits.TAGS:
        raise InputError(
            f"{name} has more than {limits.TAGS:,} tags, which is the limit. "
            "Split it into smaller parts."
        )
    parser = (
        etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
        if is_html
        else etree.XMLParser(resolve_entities=False, remove_comments=True, huge_tree=True)
    )
    try:
        root = etree.fromstring(data, parser)
    finally:
        # Past its own limit, the HTML parser would drop the rest of the page without a word.
        if any("Excessive depth" in error.message for error in parser.error_log):
            raise limits.too_deep(name)
    if root is None:
        return etree.Element("html")
    etree.strip_elements(root, etree.Entity, etree.ProcessingInstruction, with_tail=False)
    return root


def paragraphs(
    root: Element, role_of: Callable[[Element], Role], name: str, text_tag: str | None = None
) -> list[str]:
    """With a `text_tag`, only such elements hold text."""
    reader = _Reader()
    walker = etree.iterwalk(root, events=("start", "end"))
    opened: list[tuple[Role, int, int]] = []
    inline, skipped = Role.INLINE, Role.SKIPPED
    for event, element in walker:
        if event == "start":
            role = role_of(element)
            if role is skipped:
                walker.skip_subtree()
            elif role is not inline:
                reader.open(role)
            opened.append((role, len(reader.done), len(reader.pieces)))
            if len(opened) > limits.NESTING:
                raise limits.too_deep(name)
            text = None if role is skipped else element.text
            if text and role is Role.VERBATIM:
                text = text.replace("\n", _LINE_BREAK)
        else:
            role, first_paragraph, first_piece = opened.pop()
            if role is not inline and role is not skipped:
                reader.close(role, first_paragraph, first_piece)
            text = element.tail if opened else None
        if text and (text_tag is None or (event == "start" and element.tag == text_tag)):
            reader.add(text)
    reader.end_paragraph()
    return reader.done or reader.labels


class _Reader:
    def __init__(self) -> None:
        self.done: list[str] = []
        self.labels: list[str] = []  # short cells, which count only where there is nothing else
        self.pieces: list[str] = []
        self._interrupted: list[list[str]] = []
        self._open_links = self._open_headings = self._linked = 0

    def add(self, text: str) -> None:
        self.pieces.append(text)
        if self._open_links and not self._open_headings:
            self._linked += sum(map(str.isalnum, text))

    def open(self, role: Role) -> None:
        if role in _BLOCKS:
            self.end_paragraph()
            self._open_headings += role is Role.HEADING
        elif role is Role.FLOAT:
            self._interrupted.append(self.pieces)
            self.pieces = []
        elif role is Role.LINK:
            self._open_links += 1
        elif role in _STANDS_FOR:
            self.pieces.append(_STANDS_FOR[role])

    def close(self, role: Role, first_paragraph: int, first_piece: int) -> None:
        if role in _BLOCKS:
            self.end_paragraph()
            self._open_headings -= role is Role.HEADING
            if role is Role.CELL and not any(map(is_prose_cell, self.done[first_paragraph:])):
                self.labels += self.done[first_paragraph:]
                del self.done[first_paragraph:]
        elif role is Role.FLOAT:
            self.end_paragraph()
            self.pieces = self._interrupted.pop()
        elif role is Role.LINK:
            self._open_links -= 1
        elif role is Role.SUPERSCRIPT and is_note_mark("".join(self.pieces[first_piece:]).strip()):
            del self.pieces[first_piece:]

    def end_paragraph(self) -> None:
        if not self.pieces:
            return
        lines = [" ".join(line.split()) for line in "".join(self.pieces).split(_LINE_BREAK)]
        text = "\n".join(lines).strip()
        is_menu = (
            self._linked > _MOSTLY_LINKS * sum(map(str.isalnum, text)) if self._linked else False
        )
        if not is_menu:
            self.done += filter(None, map(str.strip, text.split("\n\n")))
        self.pieces, self._linked = [], 0
