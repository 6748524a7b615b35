"""The body of an OpenDocument text. Its headers and footers are in another part."""

from readability.errors import InputError
from readability.inputs.archive import Archive
from readability.inputs.markup import Element, Role, paragraphs, parse

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_ROLES = {
    tag: role
    for role, tags in {
        Role.SKIPPED: "note annotation tracked-changes table-of-content alphabetical-index "
        "illustration-index table-index bibliography number page-number ruby-text title desc "
        "binary-data object forms scripts",
        Role.BLOCK: "p h",
        Role.CELL: "table-cell",
        Role.FLOAT: "frame custom-shape",
        Role.LINE_BREAK: "line-break",
        Role.SPACE: "s tab",
    }.items()
    for tag in tags.split()
}
_CODE_STYLES = ("Preformatted_20_Text", "Source_20_Code")


def read_odt(archive: Archive) -> list[str]:
    if b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise InputError(
            f"{archive.name} is protected by a password. Open it, and save a copy without one."
        )
    root = parse(archive.read("content.xml"), archive.name)
    styled = dict.fromkeys(_CODE_STYLES, Role.SKIPPED)
    for style in root.iter(f"{_STYLE}style"):
        name = style.get(f"{_STYLE}name", "")
        if style.get(f"{_STYLE}parent-style-name") in _CODE_STYLES:
            styled[name] = Role.SKIPPED
        for properties in style.iter(f"{_STYLE}text-properties"):
            position = properties.get(f"{_STYLE}text-position", "0")
            if properties.get(f"{_TEXT}display") == "none":
                styled[name] = Role.SKIPPED
            elif style.get(f"{_STYLE}family") == "text" and not position.startswith(
                ("0", "-", "sub")
            ):
                styled[name] = Role.SUPERSCRIPT

    def role_of(element: Element) -> Role:
        by_tag = _ROLES.get(element.tag.rpartition("}")[2], Role.INLINE)
        return styled.get(element.get(f"{_TEXT}style-name", ""), by_tag)

    return paragraphs(root, role_of, archive.name)
