"""What the pages of one small site have in common when they are saved without their folder or address."""

import hashlib
import re
from bisect import bisect_right

from extractor.document import Document

# Hubs and universities link from the top of their hosts, and a small site from the page's own folder.
_NOT_LOCAL = re.compile(r"[\w+.-]{1,20}:|[/#?]")
_OF_A_DEPARTMENT = re.compile(r"faculty|staff|directory|admission|personen|mitarbeiter|annuaire|docentes")
_FEWEST_LINKS = 3


def menu_digest(document: Document) -> str | None:
    """Of the files that the page's menus link to."""
    menus = sorted((mark.start, mark.end) for mark in document.marks if mark.kind == "menu")
    files = set()
    for mark in document.marks if menus else ():
        if mark.url and not _NOT_LOCAL.match(mark.url):
            number = bisect_right(menus, mark.start, key=lambda menu: menu[0])
            if number and mark.start < menus[number - 1][1]:
                files.add(re.sub(r"^[./]+|#.*", "", mark.url.lower()))
    listing = "\n".join(sorted(files - {""}))
    if len(files) < _FEWEST_LINKS or _OF_A_DEPARTMENT.search(listing):
        return None
    return hashlib.sha256(listing.encode("utf-8", "surrogatepass")).hexdigest()[:16]
