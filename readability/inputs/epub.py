"""The chapters of an EPUB book, in reading order."""

import posixpath
from urllib.parse import unquote

from readability.errors import InputError
from readability.inputs.archive import Archive
from readability.inputs.decoding import decode
from readability.inputs.markup import parse
from readability.inputs.web_page import read_page

CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_NOT_CHAPTERS = ("cover", "toc", "title-page", "copyright-page", "index", "colophon", "notes")


def read_epub(archive: Archive) -> list[str]:
    chapters = _chapters(archive)
    # Fonts are often encrypted in books that are otherwise open.
    if _ENCRYPTION in archive:
        locked = parse(archive.read(_ENCRYPTION), archive.name).iter("{*}CipherReference")
        if {unquote(part.get("URI", "")) for part in locked}.intersection(chapters):
            raise InputError(
                f"{archive.name} is copy-protected (DRM). Ask its publisher for an open copy."
            )
    pages = (decode(archive.read(chapter), archive.name, ()) for chapter in chapters)
    return [paragraph for page in pages for paragraph in read_page(page, archive.name)]


def _chapters(archive: Archive) -> list[str]:
    container = parse(archive.read(CONTAINER), archive.name)
    package_path = next(container.iter("{*}rootfile")).get("full-path", "")
    package = parse(archive.read(package_path), archive.name)

    def path(href: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(package_path), unquote(href)))

    pages = {
        item.get("id"): path(item.get("href", ""))
        for item in package.iter("{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    # A reference to a place inside a chapter has a #fragment, and so matches no page.
    left_out = {
        path(reference.get("href", ""))
        for reference in package.iter("{*}reference")
        if reference.get("type") in _NOT_CHAPTERS
    }
    spine = (item.get("idref") for item in package.iter("{*}itemref") if item.get("linear") != "no")
    ordered = list(dict.fromkeys(pages[item] for item in spine if item in pages))
    return [page for page in ordered if page not in left_out] or ordered
