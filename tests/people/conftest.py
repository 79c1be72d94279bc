"""Pages of invented people, built by hand so that these tests do not depend on extraction."""

import pytest

from extractor import Profile
from extractor.resolve.complete import complete


def _stated(entry):
    words = " ".join(str(value) for value in entry.values() if isinstance(value, str))
    return {"confidence": 0.95, "evidence": [{"start": 0, "end": len(words), "text": words}], **entry}


def _dates(text):
    """ "2010..2014", "2010.." for a current one, "..2014", or "..(2026)" for an expected end."""
    start, _, end = text.partition("..")
    return {"start": start or None, "end": end.strip("()") or None, "ongoing": bool(text) and end[:1] in ("", "(")}


@pytest.fixture(scope="session")
def page():
    def build(id, name="Wei Wang", *, jobs=(), phd=None, papers=(), url=None, retrieved=None, warnings=(), **person):
        doctorate = {"level": "doctorate", "name": "PhD"}
        profile = Profile(
            source={"id": id, "url": url, "retrieved": retrieved, "language": "en"},
            person=_stated({"name": name, **person}),
            affiliations=[_stated({"role": r, "organization": o, "dates": _dates(when)}) for r, o, when in jobs],
            degrees=[_stated(doctorate | {"organization": phd[0], "dates": _dates(phd[1])})] if phd else [],
            publications=[_stated(p | {"authors": [{"name": a} for a in p.get("authors", ())]}) for p in papers],
            warnings=[{"code": code, "message": code} for code in warnings],
        )
        complete(profile)
        return profile

    return build
