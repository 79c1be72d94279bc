"""Telling the text files that we write, other than records, by their first bytes."""

import re

_CITATION_KEY = rb"[a-z0-9]+-[0-9a-f]{4}(?:-\d+)?"
_STARTS = {
    "table": rb'"?source_id"?[,;]"?(?:name|id|publication_id|page_id)"?[,;]',
    "bibliography": rb'@\w+\{KEY,\r?\n|TY  - \w+\r?\nID  - KEY\r?\n|\[\s*+\{"id": "KEY"'.replace(b"KEY", _CITATION_KEY),
    "file of corrections": rb'\s*+\{\s*+"extractor_corrections"',
    "graph": rb'<\?xml(?s:.{0,3000}?)<graph id="coauthors"',
    "review page": rb'<!DOCTYPE html>(?s:.{0,2500}?)(?:<title>Profile review</title>|content="profile-extractor")',
}
_START = re.compile(rb"(?:\xef\xbb\xbf)?(?:(" + b")|(".join(_STARTS.values()) + b"))")


def own_start(head: bytes) -> str | None:
    found = _START.match(head)
    return list(_STARTS)[(found.lastindex or 1) - 1] if found else None
