"""The review page: one HTML file that carries its records as data, and the script that draws them."""

import base64
import hashlib
import json
from html import escape
from pathlib import Path

from extractor.records import Profile
from extractor.write.output import Writer, one_line
from extractor.write.review.view import build_view


def _asset(name: str) -> str:
    return (Path(__file__).parent / name).read_text("utf-8")


def _allow(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


class ReviewWriter(Writer):
    draws_pages = True

    def start(self) -> None:
        style, script = _asset("page.css"), "\n".join(map(_asset, ("dom.js", "record.js", "text.js", "page.js")))
        # Even if a page's text were ever taken for markup, the browser would run none of it, and fetch nothing.
        policy = f"default-src 'none'; base-uri 'none'; style-src {_allow(style)}; script-src {_allow(script)}"
        self.output.write(_asset("page.html").format(policy=policy, style=style, script=script))

    def add(self, profile: Profile) -> None:
        """The list of pages needs only the attributes, so a record is parsed when it is opened."""
        view = build_view(profile)
        listed = {
            "name": view["name"],
            "headline": view["headline"],
            "source": view["source"],
            "doubts": len(view["doubts"]),
            "terms": " ".join(dict.fromkeys(_search_terms(profile))),
        }
        attributes = " ".join(f'data-{key}="{escape(one_line(str(value)))}"' for key, value in listed.items())
        data = json.dumps(view, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
        self.output.write(f'<script type="application/json" {attributes}>{data}</script>\n')

    def close(self) -> None:
        self.output.write("</body>\n</html>\n")


def _search_terms(profile: Profile) -> list[str]:
    person = profile.person
    places = [job.organization for job in profile.affiliations] + [degree.organization for degree in profile.degrees]
    return [term for term in (*person.aliases, *person.emails, person.orcid, *person.interests, *places) if term]


WRITER = ReviewWriter
