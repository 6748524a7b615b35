"""The prose of an HTML page."""

import re

from readability.inputs.markup import Element, Role, paragraphs, parse
from readability.inputs.prose import ends_sentence

_ROLES = {
    tag: role
    for role, tags in {
        Role.SKIPPED: "head title script style noscript template svg math canvas iframe object "
        "audio video map nav menu aside footer dialog button select textarea label rt rp del",
        Role.BLOCK: "address article blockquote body caption center dd details div dl dt fieldset "
        "figcaption figure form header hgroup hr legend li main ol p section summary table tr ul",
        Role.HEADING: "h1 h2 h3 h4 h5 h6",
        Role.CELL: "td th",
        Role.SUPERSCRIPT: "sup",
        Role.LINE_BREAK: "br",
    }.items()
    for tag in tags.split()
}
# Values of ARIA's role and of epub:type.
_NOT_PROSE = re.compile(
    r"\b(?:navigation|banner|contentinfo|complementary|search|(?:alert)?dialog|menu(?:bar)?|toc"
    r"|landmarks|noteref|backlink|(?:foot|end|rear)notes?|pagebreak|index|bibliography|colophon"
    r"|copyright-page|imprint|titlepage|cover)\b"
)
# Words in a class or id. Those that also describe a whole page ("has-sidebar") are weighed by size.
_FURNITURE = re.compile(
    r"(?<![a-z])(?:nav|navbar|navigation|navbox|menu|breadcrumbs?|sidebar|footer|masthead|toc"
    r"|cookies?[-_]?(?:banner|notice|consent|bar)|consent|advert\w*|ads?|share|social-\w+|related"
    r"|comments|pagination|pagenum|pageno|footnotes?|references|reflist|infobox|editsection"
    r"|headerlink|noprint|sr-only|visually-hidden|skip-link|boilerplate)(?![a-z])|^cookies?$"
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|mso-list\s*:\s*ignore")
_CODE = re.compile(r"[{}=<>\\$]|\w\(|\w_\w")
# XHTML may close these at once, which HTML reads as never closing them.
_SELF_CLOSED = re.compile(r"<(?:title|script|style|textarea|iframe)\b[^<>]{0,1000}/>")


def read_page(html: str, name: str) -> list[str]:
    data = _SELF_CLOSED.sub("", html).encode(errors="replace")
    root = _main_part(parse(data, name, is_html=True))
    half = _paragraph_size(root) / 2
    return paragraphs(root, lambda element: _role(element, half), name)


def _main_part(root: Element) -> Element:
    """The element that the page marks as its content, if there is just one and it has the text."""
    for path in ".//main", ".//*[@role='main']", ".//article":
        found = root.findall(path)
        if len(found) == 1 and _paragraph_size(found[0]) > _paragraph_size(root) / 3:
            # The title often stands outside.
            title = root.find(".//h1")
            is_lone = found[0].find(".//h1") is None and title is not None
            if is_lone and title is not None and title.getparent() is found[0].getparent():
                title.tail, found[0].text = found[0].text, None
                found[0].insert(0, title)
            return found[0]
    return root


def _paragraph_size(element: Element) -> int:
    return sum(len(_text(paragraph)) for paragraph in element.iter("p"))


def _text(element: Element) -> str:
    return "".join(map(str, element.itertext()))


def _role(element: Element, half: float) -> Role:
    tag = element.tag
    role = _ROLES.get(tag, Role.INLINE)
    if role is Role.SKIPPED or (element.attrib and _is_furniture(element, role, half)):
        return Role.SKIPPED
    if tag == "a" and element.get("href") is not None:
        is_note = element.get("href", "").startswith("#") and not _text(element).strip(
            "[]*0123456789"
        )
        return Role.SKIPPED if is_note else Role.LINK
    if tag == "header" and next(element.iterancestors("article", "main", "section"), None) is None:
        is_masthead = element.find(".//h1") is None or element.find(".//nav") is not None
        return Role.SKIPPED if is_masthead else role
    if tag == "pre":
        text = _text(element)
        is_code = element.find("code") is not None or len(_CODE.findall(text)) > len(text) / 200
        return (
            Role.SKIPPED if is_code or not any(map(ends_sentence, text.split())) else Role.VERBATIM
        )
    return role


def _is_furniture(element: Element, role: Role, half: float) -> bool:
    get = element.get
    if get("hidden") is not None or _HIDDEN.search(get("style", "").lower()):
        return True
    if _NOT_PROSE.search(f"{get('role', '')} {get('epub:type', '')}"):
        return True
    if role is Role.HEADING or element.tag in ("html", "body", "main", "article"):
        return False
    # Ids are often made from a heading's words, so only a short one says what the element is.
    own_id = get("id", "") if len(get("id", "")) < 16 and element.tag != "section" else ""
    is_named = _FURNITURE.search(get("class", "").lower()) or _FURNITURE.search(own_id.lower())
    return bool(is_named) and _paragraph_size(element) <= half
