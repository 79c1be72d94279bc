"""A summary for reading on a terminal."""

import os
from collections.abc import Sequence
from io import StringIO
from shutil import get_terminal_size

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from extractor.records import Affiliation, Degree, Profile
from extractor.write.display import DOUBTFUL_BELOW, NO_NAME, Listed, caption, headline, joined, top_coauthors
from extractor.write.output import Writer, one_line
from extractor.write.own import SUMMARY_END

MOST_ENTRIES = 10
_WIDEST = 110


def _text(text: str, style: str = "") -> Text:
    """Never a bare str, which rich would read as markup."""
    return Text(one_line(text), style)


def _describe(entry: Listed) -> tuple[str, Text]:
    title, detail, when = caption(entry)
    if isinstance(entry, Affiliation | Degree) and entry.advisors:
        detail = joined(detail, f"advised by {', '.join(entry.advisors)}", by="; ")
    parts = [_text(title), _text(detail and f"· {detail}", "dim")]
    parts.append(_text("(doubtful)" if entry.confidence < DOUBTFUL_BELOW else "", "yellow"))
    return when, Text(" ").join(part for part in parts if part)


class SummaryWriter(Writer):
    def start(self) -> None:
        on_terminal = self.output.is_terminal
        self._console = Console(
            file=StringIO(),
            width=max(40, min(get_terminal_size().columns, _WIDEST)) if on_terminal else _WIDEST,
            color_system="standard" if on_terminal and os.environ.get("TERM") != "dumb" else None,
            force_terminal=on_terminal,
            force_jupyter=False,
        )
        self._gap = ""

    def add(self, profile: Profile) -> None:
        with self._console.capture() as capture:
            self._print(profile)
        self.output.write(self._gap + "".join(f"{line.rstrip()}\n" for line in capture.get().splitlines()))
        self.output.flush()
        self._gap = "\n" + "─" * self._console.width + "\n"

    def close(self) -> None:
        if self._gap and not self.output.is_terminal:  # so that a later run does not take the file for a page
            self.output.write(f"\n{SUMMARY_END}")

    def _print(self, profile: Profile) -> None:
        person, source = profile.person, profile.source
        lines = [
            (joined(person.name or NO_NAME, *person.aliases, by=" · "), "bold"),
            (headline(profile), ""),
            (joined(*person.emails, *person.phones, person.orcid and f"ORCID {person.orcid}", by=" · "), ""),
            (joined(*person.interests) and f"Interests: {joined(*person.interests)}", ""),
            (joined(source.id if source.id != "-" else None, source.kind, source.language, by=" · "), "dim"),
        ]
        for line, style in lines:
            if line:
                self._console.print(_text(line, style))
        self._entries("Affiliations", profile.affiliations, len(profile.affiliations))
        self._entries("Degrees", profile.degrees, len(profile.degrees))
        self._entries("Publications", profile.publications)
        coauthors = [f"{each.name} ({len(each.publications)})" for each in top_coauthors(profile, MOST_ENTRIES)]
        self._section("Co-authors", [("", _text(joined(*coauthors, by="; ")))], len(profile.coauthors))
        self._entries("Awards", profile.awards)
        self._entries("Activities", profile.activities)
        warnings = [
            ("", _text(joined(warning.message, *(f"“{place.text[:80]}”" for place in warning.evidence[:1]), by=" ")))
            for warning in profile.warnings[:MOST_ENTRIES]
        ]
        self._section("Warnings", warnings, len(profile.warnings))

    def _entries(self, heading: str, entries: Sequence[Listed], most: int = MOST_ENTRIES) -> None:
        self._section(heading, [_describe(entry) for entry in entries[:most]], len(entries), most)

    def _section(self, heading: str, rows: list[tuple[str, Text]], count: int, most: int = MOST_ENTRIES) -> None:
        if not count:
            return
        table = Table.grid(padding=(0, 2))
        table.add_column(style="cyan", no_wrap=True, min_width=9)
        table.add_column(overflow="fold")
        for when, text in rows:
            table.add_row(when, text)
        if count > most:
            table.add_row("", _text(f"… and {count - most:,} more; --format jsonl has them all", "dim"))
        self._console.print(Text.assemble("\n", (heading, "bold"), (f" ({count:,})", "dim")))
        self._console.print(Padding(table, (0, 0, 0, 2)))


WRITER = SummaryWriter
