"""Where a page lies: the folders, on a disk or at an address, that may be one person's site."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from enum import IntEnum
from functools import cache
from urllib.parse import unquote, urlsplit

from extractor.people.names import spells_name
from extractor.records import Source
from extractor.values.folding import fold
from extractor.wordlists import DATA

MENU = "menu:"  # leads the key of a site that is known by its menu alone

_REPEAT = re.compile(r"#\d+$")
_LINE = re.compile(r":\d+$")
_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
_ARCHIVED = re.compile(r"^https?://web\.archive\.org/web/\w+/(?=https?:)")
_LETTERS = re.compile(r"[^\W\d_]+")
_DEEPEST = 32


class Role(IntEnum):
    """What a file's name says of the page."""

    UNKNOWN = 0
    WORK = 1
    CAREER = 2
    FRONT = 3


@cache
def listed(*keys: str) -> frozenset[str]:
    lists = tomllib.loads((DATA / "sites.toml").read_text("utf-8"))
    return frozenset(word for key in keys for word in lists[key])


def is_repeat(source: Source) -> bool:
    """Whether another page had the same id, as pages of two runs may. Their folders are then not the same."""
    return _REPEAT.search(source.id) is not None


def role_of(source: Source) -> Role:
    parts = _address_parts(source) or _path_parts(source)
    if not parts:
        return Role.UNKNOWN
    role = Role.FRONT if len(parts) == 1 and _address_parts(source) else _role(parts[-1])
    # publications/index.html is no front page.
    if role == Role.FRONT and len(parts) > 2 and (outer := _role(parts[-2])):
        return outer
    return role


def sites_of(source: Source, name: str | None) -> Iterator[tuple[str, bool]]:
    """Each folder around the page, and whether the page gives cause to take it for the top of a site.

    A folder that holds only other folders, such as one for each person, is no site, however few of them we have.
    """
    if parts := _path_parts(source):
        folders = parts[:-1]
        top = len(_without_inner(folders))
        # Files with no folder in their ids may be from anywhere, unless they are named as a site's are.
        tops = set(range(top, len(folders) + 1)) - ({0} if not _role(parts[-1]) else set())
        yield from (("/".join(["", *folders[:size]]), size in tops) for size in range(len(folders) + 1))
    if parts := _address_parts(source):
        # We may have few of a host's pages, so only the address itself can show that a folder is one person's.
        tops = {max(len(_without_inner(parts)), 1)}
        for size, part in enumerate(parts, 1):
            if name and (part.startswith("~") or spells_name(part.rpartition(".")[0] if size == 1 else part, name)):
                tops.add(size)
        yield from (("web:" + "/".join(parts[:size]), size in tops) for size in range(1, len(parts) + 1))
    elif source.menu:
        yield f"{MENU}{source.menu}", True


def address_key(url: str) -> str:
    """The same for the ways of writing one address."""
    return "/".join(_split(url)).removesuffix("/index.html")


def _words(part: str) -> list[str]:
    words = _LETTERS.findall(fold(part))
    while len(words) > 1 and words[-1] in listed("page_endings"):
        words.pop()
    return words


def _role(part: str) -> Role:
    words = set(_words(part)) - listed("versions")
    if not words or not words <= listed("front_pages", "career_pages", "work_pages"):
        return Role.UNKNOWN
    if words & listed("work_pages"):
        return Role.WORK
    return Role.CAREER if words & listed("career_pages") else Role.FRONT


def _without_inner(parts: list[str]) -> list[str]:
    size = len(parts)
    while size and _is_inner(parts[size - 1]):
        size -= 1
    return parts[:size]


def _is_inner(part: str) -> bool:
    """Numbered folders, such as site1 and site2, are sites of their own."""
    is_plain = not any(map(str.isdigit, part)) and bool(words := _words(part))
    return is_plain and (bool(_role(part)) or set(words) <= listed("inner_folders", "versions"))


def _path_parts(source: Source) -> list[str]:
    name = _REPEAT.sub("", source.id)
    if _LINE.search(name) or _ADDRESS.match(name):
        return []
    parts = re.split(r"[/\\:]", name)
    is_file = len(parts) > 1 or name.rpartition(".")[2].lower() in listed("page_endings")
    return parts if is_file and len(parts) <= _DEEPEST else []


def _address_parts(source: Source) -> list[str]:
    url = next((url for url in (source.url, source.id) if url and _ADDRESS.match(url)), None)
    return _split(url)[:_DEEPEST] if url else []


def _split(url: str) -> list[str]:
    with suppress(ValueError):
        address = urlsplit(_ARCHIVED.sub("", url))
        if address.hostname:
            path = [part for part in unquote(address.path).lower().split("/") if part]
            if address.query:  # it may be what tells one person's page from the next
                path[-1:] = [f"{''.join(path[-1:])}?{address.query} query"]
            return [address.hostname.removeprefix("www."), *path]
    return []
