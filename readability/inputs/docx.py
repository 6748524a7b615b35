"""The body of a Word document. Its headers, footers, notes and comments are other parts."""

import re
from functools import lru_cache

from readability.inputs.archive import Archive
from readability.inputs.markup import Element, Role, paragraphs, parse

_ROLES = {
    tag: role
    for role, tags in {
        Role.SKIPPED: "pPr rPr sectPr tblPr tblGrid trPr tcPr sdtPr del moveFrom rt Fallback",
        Role.BLOCK: "p",
        Role.CELL: "tc",
        Role.FLOAT: "txbxContent",
        Role.LINE_BREAK: "br cr",
        Role.SPACE: "tab ptab",
        Role.HYPHEN: "noBreakHyphen",
    }.items()
    for tag in tags.split()
}
# A style's id is in the author's language, but a built-in style's name is not.
_NOT_PROSE = re.compile(
    r"toc .*|index .*|table of .*|header|footer|(foot|end)note (text|reference)|bibliography"
    r"|(source )?code( block)?|html preformatted|macro"
)
_OFF = ("0", "false", "off")


def read_docx(archive: Archive, body: str) -> list[str]:
    root = parse(archive.read(body), archive.name)
    # "Strict" documents use the same names in another namespace.
    w = root.tag.removesuffix("document")
    skipped_styles = set()
    if "word/styles.xml" in archive:
        for name in parse(archive.read("word/styles.xml"), archive.name).iter(f"{w}name"):
            style = name.getparent()
            if style is not None and _NOT_PROSE.fullmatch(name.get(f"{w}val", "").lower()):
                skipped_styles.add(style.get(f"{w}styleId"))

    # Found in one sweep, since looking into every run's properties takes far longer.
    special: dict[Element, Role] = {}
    for mark in root.iter(*(w + tag for tag in ("pStyle", "rStyle", "vanish", "vertAlign"))):
        value = mark.get(f"{w}val")
        owner = next(mark.iterancestors(f"{w}r", f"{w}pPr", f"{w}rPrChange"), None)
        if mark.tag == f"{w}pStyle" and owner is not None:
            owner = owner.getparent()
        if owner is None:
            continue
        if value not in _OFF if mark.tag == f"{w}vanish" else value in skipped_styles:
            special[owner] = Role.SKIPPED
        elif value == "superscript" and owner.tag == f"{w}r":
            special.setdefault(owner, Role.SUPERSCRIPT)

    def role_of(element: Element) -> Role:
        return special.get(element) or _role_of_tag(element.tag)

    return paragraphs(root, role_of, archive.name, text_tag=f"{w}t")


@lru_cache(maxsize=1024)
def _role_of_tag(tag: str) -> Role:
    return _ROLES.get(tag.rpartition("}")[2], Role.INLINE)
