"""The review page: one HTML file that carries its records as data, and the script that draws and corrects them."""

import base64
import hashlib
import json
import re
from pathlib import Path

from extractor.records import Profile
from extractor.write.jsonl import escape_controls
from extractor.write.output import Writer
from extractor.write.review.listing import build_listing
from extractor.write.review.view import build_view, form_fields

_HERE = Path(__file__).parent
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile("^export ", re.MULTILINE)


def bundle() -> str:
    """The modules as one, each after those that it imports. So their top-level names must all differ."""
    sources: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in sources:
            source = (_HERE / "script" / name).read_text("utf-8")
            for needed in _IMPORT.findall(source):
                add(needed)
            sources[name] = _EXPORT.sub("", _IMPORT.sub("", source))

    add("main.js")
    return "\n".join(sources.values())


def _allow(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


class ReviewWriter(Writer):
    draws_pages = True

    def start(self) -> None:
        style, script = (_HERE / "page.css").read_text("utf-8"), bundle()
        # Even if a page's text were ever taken for markup, the browser would run none of it, and fetch nothing.
        policy = (
            f"default-src 'none'; base-uri 'none'; form-action 'none'; style-src {_allow(style)}; "
            f"script-src {_allow(script)}"
        )
        template = (_HERE / "page.html").read_text("utf-8")
        self.output.write(template.format(policy=policy, style=style, script=script))
        self._write_data("fields", form_fields())

    def add(self, profile: Profile) -> None:
        self.add_person(profile, [profile])

    def add_person(self, merged: Profile, pages: list[Profile]) -> None:
        """The list of people needs only the listing, so a record is parsed when it is opened."""
        view = build_view(merged, pages)
        self._write_data("listing", build_listing(merged, pages, view))
        self._write_data("view", view)

    def close(self) -> None:
        self.output.write("</body>\n</html>\n")

    def _write_data(self, kind: str, data: object) -> None:
        text = escape_controls(json.dumps(data, ensure_ascii=False, separators=(",", ":"))).replace("<", "\\u003c")
        self.output.write(f'<script type="application/json" class="{kind}">{text}</script>\n')


WRITER = ReviewWriter
