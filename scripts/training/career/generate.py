"""Made-up careers: real roles, fields and organizations poured into many layouts."""

import calendar
import random
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from training.career.pages import KEYS, Page
from training.organizations import organizations

WORDING = tomllib.loads(Path(__file__).with_name("wording.toml").read_text("utf-8"))
JOB_HEADINGS = ("Experience", "Work Experience", "Employment", "Positions", "Appointments", "Career", "Internships", "")
DEGREE_HEADINGS = ("Education", "Degrees", "Academic Background", "Qualifications", "Education and Training", "")
OTHERS_HEADINGS = ("Alumni", "Former Students", "Students", "Group Members", "Collaborators", "People")
BULLETS = ("", "", "", "• ", "  • ", "- ", "* ")
BREAKS = (", ", ", ", ", ", ", ", "\n", "\n", "\n", "\n\n", " ", " | ", " - ", " – ", ". ", "      ", "\t", " · ", "; ")
DATE_FORMS = (
    "{y}",
    "{y}",
    "{y}",
    "{mon} {y}",
    "{mon}. {y}",
    "{month} {y}",
    "{m:02}/{y}",
    "{y}.{m:02}",
    "{y}/{m}",
    "{y}-{m:02}",
)
DASHES = ("-", " - ", "–", " – ", " to ", " ~ ", " — ")
PRESENT = ("present", "Present", "now", "Now", "current", "today", "")
ADVISOR_LEADS = ("Advisor: Prof. ", "Advisor: ", "Supervisor: Dr. ", "advised by ", "Mentor: ", "with Prof. ", "Host: ")
THESIS_LEADS = ("Thesis: ", "Dissertation: ", "Thesis title: ")


def values_by_kind(pages: Iterable[Page], data: Path, dice: random.Random) -> dict[str, list[str]]:
    """Values from the labelled pages in the Latin alphabet, and names and places from the registry."""
    values = defaultdict(list)
    for page in pages:
        for statement in page.statements:
            for piece in statement.pieces:
                text = " ".join(page.text(piece).split())
                if max(text) < "\u0250" and not {"{", "}"} & set(text) and not statement.optional:
                    values[piece.kind].append(text)
    values = {kind: texts[::3] + sorted(set(texts)) for kind, texts in values.items()}
    for organization in dice.sample(organizations(data), 6000):
        names = [name.split(" (")[0] for name in organization.names if max(name) < "\u0250"]
        if names and {"education", "company", "facility", "healthcare"} & set(organization.types):
            values["organization"].append(dice.choice(names + organization.acronyms[:1]))
            if "company" in organization.types:  # people call a company by its first word
                values["organization"] += [names[0].split()[0].rstrip(",")] * 3
            values["place"].append(dice.choice([f"{organization.city}, {organization.country}", organization.country]))
    values["role"] += [_role(values, dice) for _ in range(len(values["role"]) // 3)]
    return values


def _role(values: dict[str, list[str]], dice: random.Random) -> str:
    level, subject, post, profession, chair = (
        dice.choice(WORDING[key]) for key in ("levels", "subjects", "posts", "professions", "chairs")
    )
    named = f"{dice.choice(values['advisor'])} {chair}"
    return dice.choice(
        [f"{subject} {post}"] * 2 + [f"{level} {subject} {post}", profession, f"{level} {profession}", named]
    )


def _prose(values: dict[str, list[str]], dice: random.Random) -> str:
    year = dice.randint(1965, 2010)

    def fill(slot: re.Match[str]) -> str:
        nonlocal year
        untagged, key, numbers = slot.groups()
        year += dice.randint(1, 3) * (key in "sey")
        value = str(year) if key in "sey" else dice.choice(values[KEYS[key]])
        return value if untagged else f"{{{key}{numbers}:{value}}}"

    owner, sentences = dice.choice(values["advisor"]), []
    he, his = dice.choice([("he", "his"), ("she", "her"), ("I", "my")])
    for turn, pattern in enumerate(dice.sample(WORDING["sentences"], 3), 1):
        pattern = re.sub(r"(?<=[a-z,])(?=\d)", str(turn), pattern)
        if he != "I" and dice.random() < 0.3:
            pattern = re.sub(r"^He\b", dice.choice(["Dr. ", "Professor ", ""]) + owner.split()[-1], pattern)
        for old, new in (("he", he), ("his", his), ("He", he.title()), ("His", his.title())):
            pattern = re.sub(rf"\b{old}\b", new, pattern)
        for old, new in (("I is", "I am"), ("I has", "I have"), ("I holds", "I hold")):
            pattern = pattern.replace(old, new)
        sentences.append(re.sub(r"<(-?)([a-z])([\d,*]*)>", fill, pattern))
    return f"{{n:{owner}}}\n\n{' '.join(sentences)}"


class ListWriter:
    """One list's style. A page repeats its own pattern, so the style is drawn once for all its entries."""

    def __init__(self, values: dict[str, list[str]], dice: random.Random, of_degrees: bool) -> None:
        self.values, self.dice, self.of_degrees = values, dice, of_degrees
        where = ["organization"]
        if dice.random() < 0.4:
            where.insert(int(dice.random() < 0.3), "unit")
        where += ["place"] * (dice.random() < 0.45)
        self.parts = ["head", *where] if dice.random() < 0.65 else [*where, "head"]
        self.parts.insert(dice.choice([0, 0, len(self.parts), len(self.parts), 1, 2]), "dates")
        self.parts += ["thesis"] * (of_degrees and dice.random() < 0.2) + ["advisor"] * (dice.random() < 0.2)
        usual = dice.choice(BREAKS)
        self.described = not of_degrees and dice.random() < 0.3
        self.breaks = [usual if dice.random() < 0.4 else dice.choice(BREAKS) for _ in self.parts]
        for place, (part, following) in enumerate(zip(self.parts, self.parts[1:], strict=False)):
            if part == "head" and following in where and dice.random() < 0.2:
                self.breaks[place] = dice.choice([" at ", " @ "])
            if part == "dates" and not place and dice.random() < 0.3:
                self.breaks[place] = ": "
            if following == "place" and dice.random() < 0.7:
                self.breaks[place] = ", "
        self.bullet, self.ending = dice.choice(BULLETS), dice.choice(["", "", "."]) + dice.choice(["\n", "\n", "\n\n"])
        self.date_form, self.dash, self.present = map(dice.choice, (DATE_FORMS, DASHES, PRESENT))
        self.brackets = dice.choice(["{}", "{}", "{}", "({})", "[{}]"])
        self.lone = of_degrees and dice.random() < 0.5
        self.field_form = dice.choice([" in {}", " in {}", ", {}", " {}", " ({})", ""])

    def tagged(self, key: str, kind: str, number: str) -> str:
        return f"{{{key}{number}:{self.dice.choice(self.values[kind])}}}"

    def date(self, key: str, number: int, year: int) -> str:
        month = self.dice.randint(1, 12)
        text = self.date_form.format(y=year, m=month, mon=calendar.month_abbr[month], month=calendar.month_name[month])
        return f"{{{key}{number}:{text}}}"

    def part(self, part: str, number: int, years: tuple[int, int], current: bool) -> str:
        if part == "dates":
            end = self.present if current else self.date("e", number, years[1])
            return self.brackets.format(end if self.lone else self.date("s", number, years[0]) + self.dash + end)
        if part == "head" and self.of_degrees:
            field = self.field_form.format(self.tagged("f", "field", f"{number}"))
            return self.tagged("g", "degree", f"{number}{'*' * current}") + field
        if part == "head":
            role = self.tagged("r", "role", f"{number}{'*' * current}")
            subject = role.endswith("Professor}") and self.dice.random() < 0.3
            return role + (f" of {self.dice.choice(self.values['field'])}" if subject else "")
        lead = self.dice.choice({"advisor": ADVISOR_LEADS, "thesis": THESIS_LEADS}.get(part, [""]))
        return lead + self.tagged("l" if part == "place" else part[0], part, f"{number}")

    def write(self, first_number: int) -> str:
        text, year = "", self.dice.randint(2000, 2025)
        for number in range(first_number, first_number + self.dice.randint(2, 4)):
            current = (
                number == first_number and not self.lone and self.dice.random() < (0.3 if self.of_degrees else 0.7)
            )
            years, entry = (year - self.dice.randint(1, 5), year), ""
            for part, gap in zip(self.parts, self.breaks, strict=True):
                if part in ("head", "organization", "dates") or self.dice.random() < 0.75:
                    entry += self.part(part, number, years, current) + gap.replace("\n", "\n" + " " * len(self.bullet))
            if self.described and "\n" in "".join(self.breaks):
                entry = entry.rstrip(", \n|-–.\t·;") + "\n  • " + self.dice.choice(self.values["thesis"])
            text, year = text + self.bullet + entry.rstrip(", \n|-–.\t·;") + self.ending, years[0]
        return text


def _others(values: dict[str, list[str]], dice: random.Random) -> str:
    """Other people's degrees and jobs, which stay untagged."""
    form = dice.choice(
        [
            "{advisor} ({degree} {year}, now {role} at {organization})",
            "{advisor}, {degree}, {year}. First job: {organization}",
            "{advisor}, {role}, {organization}",
            "{advisor}\n{degree} student, {organization}\n",
        ]
    )
    lines = [
        form.format(year=dice.randint(2000, 2025), **{kind: dice.choice(texts) for kind, texts in values.items()})
        for _ in range(dice.randint(2, 4))
    ]
    return "\n".join([dice.choice(OTHERS_HEADINGS), *lines])


def generated_page(values: dict[str, list[str]], dice: random.Random) -> str:
    """A page in the inline notation."""
    if dice.random() < 0.35:
        return _prose(values, dice)
    blocks = [_others(values, dice)] * (dice.random() < 0.3)
    for number, headings in ((1, JOB_HEADINGS), (10, DEGREE_HEADINGS)):
        heading = dice.choice([str, str, str.upper])(dice.choice(headings))
        entries = ListWriter(values, dice, headings is DEGREE_HEADINGS).write(number)
        blocks.append(heading + dice.choice(["\n", "\n\n", ":\n"]) * bool(heading) + entries)
    dice.shuffle(blocks)
    text = "\n\n".join([f"{{n:{dice.choice(values['advisor'])}}}", *blocks])
    return " ".join(text.replace("•", "").split()) if dice.random() < 0.25 else text
