"""Passwords and access tokens in web addresses, which must reach no output."""

import re
from typing import Any
from urllib.parse import unquote

_SCHEME = r"(?<![a-z0-9+])[a-z][a-z0-9+]{1,15}+://"
_IN_ADDRESS = r"[^\s<>\"]"
# The last @ before the path ends the login, since a password may hold one.
_LOGIN = re.compile(rf"({_SCHEME})[^\s<>\"/?#\\]{{1,4000}}@(?=[\w\[])", re.IGNORECASE)
_ADDRESS = re.compile(rf"(?:{_SCHEME}|(?<![\w.])www\.){_IN_ADDRESS}++", re.IGNORECASE)
_PARAMETER = re.compile(r"(&amp;|[?&;#])([\w.%\[\]-]{1,60}+)=([^\s&;#?)\]'\"<>\\]*+)")
_SECRET_NAME = re.compile(
    r"(?:token|secret|passw(?:or)?d|passcode|signature|credentials?|jwt|sess(?:ion)?id"
    r"|(?:api|access|auth|secret|private|session|subscription)key(?:id)?)$"
    r"|^(?:pass|pwd?|auth|authorization|bearer|sig|hmac|rlkey|resourcekey)$"
)
# These also name papers and people, so the value must look made by a machine.
_DOUBTFUL_NAMES = frozenset({"key", "sid", "session", "code", "ticket"})
_RANDOM = re.compile(r"(?=.*\d)(?=.*[^\W\d])[\w.%+=-]{20,}")
_ANY_LOGIN = re.compile(r"://[^\s<>\"/?#\\]{1,4000}@")  # quick to search for, as it starts with fixed characters
_DEEPEST_NESTING = 3


def strip_credentials(name: str) -> str:
    """An address, or a file that is named after one, without its login and secret parameters."""
    return _stripped(name) if "@" in name or "=" in name else name


def blank_credentials(text: str) -> str:
    """The text with each address stripped, and padded with spaces so that offsets hold."""
    return _ADDRESS.sub(_padded, text) if holds_credentials(text) else text


def holds_credentials(text: str) -> bool:
    """A quick test, which may err towards yes."""
    if _ANY_LOGIN.search(text):
        return True
    return "=" in text and any(_is_secret(found, 0) for found in _PARAMETER.finditer(text))


def strip_record(value: Any, key: str = "") -> Any:
    """A record as plain data, with every address in it stripped."""
    if isinstance(value, dict):
        return {name: strip_record(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [strip_record(item, key) for item in value]
    if not isinstance(value, str):
        return value
    if key in ("id", "page", "key", "url"):
        return strip_credentials(value)
    return blank_credentials(value) if key == "text" else _ADDRESS.sub(lambda found: _stripped(found[0]), value)


def _padded(address: re.Match[str]) -> str:
    """The host stays where it was."""
    without_login = _LOGIN.sub(r"\1", address[0])
    return (" " * (len(address[0]) - len(without_login)) + _stripped(without_login)).ljust(len(address[0]))


def _stripped(address: str, depth: int = 0) -> str:
    opener = ""  # the ? or # of a parameter that went, which the next one takes over
    last_end = 0

    def keep(found: re.Match[str]) -> str:
        nonlocal opener, last_end
        mark = opener if opener and found.start() == last_end and found[1][0] == "&" else found[1]
        last_end = found.end()
        if _is_secret(found, depth):
            opener = mark if mark in "?#" else ""
            return ""
        opener = ""
        return f"{mark}{found[2]}={found[3]}"

    return _PARAMETER.sub(keep, _LOGIN.sub(r"\1", address))


def _is_secret(parameter: re.Match[str], depth: int) -> bool:
    name, value = re.sub(r"[\W_]", "", unquote(parameter[2]).lower()), parameter[3]
    if _SECRET_NAME.search(name) or (name in _DOUBTFUL_NAMES and _RANDOM.fullmatch(value)):
        return bool(value)
    # A redirect carries another address.
    inner = unquote(value)
    return inner != value and depth < _DEEPEST_NESTING and _stripped(inner, depth + 1) != inner
