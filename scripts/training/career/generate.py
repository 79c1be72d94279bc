"""Made-up careers: real roles, fields and organizations poured into many layouts."""

import calendar
import random
import re
import tomllib
from pathlib import Path

from training.labels import KEYS

WORDING = tomllib.loads(Path(__file__).with_name("wording.toml").read_text("utf-8"))
JOB_HEADINGS = ("Experience", "Work Experience", "Employment", "Positions", "Appointments", "Career", "Internships", "")
DEGREE_HEADINGS = ("Education", "Degrees", "Academic Background", "Qualifications", "Education and Training", "")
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
ADVISOR_LEADS = (
    "Advisor: Prof. ",
    "Advisor: ",
    "Supervisor: Dr. ",
    "advised by ",
    "Mentor: ",
    "with Prof. ",
    "Host: ",
    "Mentors: ",
    "Manager: ",
)
THESIS_LEADS = ("Thesis: ", "Dissertation: ", "Thesis title: ")


def invented_role(values: dict[str, list[str]], dice: random.Random) -> str:
    level, subject, post, profession, chair = (
        dice.choice(WORDING[key]) for key in ("levels", "subjects", "posts", "professions", "chairs")
    )
    named = f"{dice.choice(values['advisor'])} {chair}"
    return dice.choice(
        [f"{subject} {post}"] * 2 + [f"{level} {subject} {post}", profession, f"{level} {profession}", named]
    )


def invented_firm(values: dict[str, list[str]], dice: random.Random) -> str:
    """Partners' names with commas between them, or a name with a remark in brackets."""
    *first, last = (dice.choice(values["advisor"]).split()[-1] for _ in range(dice.randint(2, 3)))
    joint, ending = dice.choice([" & ", " and ", ", "]), dice.choice(WORDING["firm_endings"])
    return f"{', '.join(first)}{joint if ending else ' & '}{last}{ending}"


def _coined(values: dict[str, list[str]], dice: random.Random) -> str:
    words = [dice.choice(dice.choice(values["field"]).split()).title()[: dice.randint(4, 9)] for _ in range(2)]
    return "".join(words) if dice.random() < 0.5 else "".join(dice.choices("AACCDEEGILLMNORRSST", k=dice.randint(4, 6)))


def _filled(form: str, values: dict[str, list[str]], dice: random.Random) -> str:
    return re.sub(
        r"\{(\w+)\}",
        lambda slot: str(dice.randint(2000, 2025)) if slot[1] == "year" else dice.choice(values[slot[1]]),
        form,
    )


def _heading(owner: str, dice: random.Random) -> str:
    """Now and then with the name in another script, which is the alias wherever it stands."""
    if dice.random() > 0.06:
        return f"{{n:{owner}}}"
    families, given = dice.choice(WORDING["other_scripts"])
    alias = dice.choice(families) + dice.choice(["", "", " "]) + "".join(dice.sample(given, dice.randint(1, 2)))
    first, second = dice.sample([f"{{n:{owner}}}", f"{{k:{alias}}}"], 2)
    return dice.choice(["{} {}", "{} ({})", "{}\n{}", "{} | {}", "{} / {}"]).format(first, second)


def _prose(values: dict[str, list[str]], dice: random.Random, patterns: list[str] | None = None) -> str:
    year = dice.randint(1965, 2010)

    def fill(slot: re.Match[str]) -> str:
        nonlocal year
        untagged, key, numbers = slot.groups()
        if key == "c":
            return f"{{u{numbers}:{_coined(values, dice)}}}"
        if key == "j":
            return dice.choice(WORDING["disciplines"])
        year += dice.randint(1, 3) * (key in "sey")
        value = str(year) if key in "sey" else dice.choice(values[KEYS[key]])
        value = value.lower() if key == "r" and len(value) < 26 and not value.isupper() and in_lower_case else value
        return value if untagged else f"{{{key}{numbers}:{value}}}"

    owner, sentences = dice.choice(values["advisor"]), []
    in_lower_case = dice.random() < 0.3
    he, his = dice.choice([("he", "his"), ("she", "her"), ("I", "my")])
    for turn, pattern in enumerate(patterns or dice.sample(WORDING["sentences"], dice.randint(1, 5)), 1):
        pattern = re.sub(r"(?<=[a-z,])(?=\d)", str(turn), pattern)
        if he != "I" and dice.random() < 0.3:
            pattern = re.sub(r"^He\b", dice.choice(["Dr. ", "Professor ", ""]) + owner.split()[-1], pattern)
        for old, new in (("he", he), ("his", his), ("He", he.title()), ("His", his.title())):
            pattern = re.sub(rf"\b{old}\b", new, pattern)
        for old, new in (("I is", "I am"), ("I has", "I have"), ("I holds", "I hold"), ("I supervises", "I supervise")):
            pattern = pattern.replace(old, new)
        sentences.append(re.sub(r"<(-?)([a-z])([\d,*?O]*)>", fill, pattern))
    return f"{_heading(owner, dice)}\n\n{' '.join(sentences)}"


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
        self.parts += ["thesis"] * (of_degrees and dice.random() < 0.2)
        if dice.random() < 0.3:
            self.parts.insert(dice.choice([9, 9, 9, dice.randint(1, len(self.parts))]), "advisor")
        if not of_degrees and dice.random() < 0.12:
            self.parts.insert(dice.randint(1, len(self.parts)), "note")
        # One employer may stand as a heading over its several roles.
        self.grouped = dice.random() < (0.08 if of_degrees else 0.25)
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
        if part == "note":
            return self.dice.choice(WORDING["job_notes"])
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
        more = " and " + self.tagged("a", part, f"{number}") if part == "advisor" and self.dice.random() < 0.3 else ""
        return lead + self.tagged("l" if part == "place" else part[0], part, f"{number}") + more

    def employer(self, numbers: range) -> str:
        heading = self.tagged("O", "organization", ",".join(map(str, numbers)))
        after = self.dice.choice(
            [
                "",
                "",
                ", " + self.dice.choice(self.values["place"]).split(",")[0],
                "\n" + self.part("note", 0, (0, 0), False),
            ]
        )
        return f"{heading}{after}\n"

    def write(self, first_number: int) -> str:
        text, year = "", self.dice.randint(2000, 2025)
        numbers = range(first_number, first_number + self.dice.randint(2, 6 if self.grouped else 4))
        group = numbers[:0]
        for number in numbers:
            if self.grouped and number not in group:
                group = range(number, min(number + self.dice.randint(1, 5), numbers.stop))
                text += "\n" * bool(text) + self.employer(group)
            current = (
                number == first_number and not self.lone and self.dice.random() < (0.3 if self.of_degrees else 0.7)
            )
            years, entry = (year - self.dice.randint(1, 5), year), ""
            for part, gap in zip(self.parts, self.breaks, strict=True):
                if self.grouped and part == "organization":
                    continue
                if part in ("head", "organization", "dates") or self.dice.random() < 0.75:
                    entry += self.part(part, number, years, current) + gap.replace("\n", "\n" + " " * len(self.bullet))
            if self.described and "\n" in "".join(self.breaks):
                entry = (
                    entry.rstrip(", \n|-–.\t·;")
                    + "\n  • "
                    + _filled(self.dice.choice(WORDING["duties"]), self.values, self.dice)
                )
            text, year = text + self.bullet + entry.rstrip(", \n|-–.\t·;") + self.ending, years[0]
        return text


def _others(values: dict[str, list[str]], dice: random.Random, least: int = 1) -> str:
    """Other people's degrees and jobs, which stay untagged."""
    form = dice.choice(
        [
            "{advisor} ({degree} {year}, now {role} at {organization})",
            "{advisor}, {degree}, {year}. First job: {organization}",
            "{advisor}, {role}, {organization}",
            "{advisor}, {role}, staff@example.edu",
            "{advisor}\n{degree} student, {organization}\n",
            "{advisor}\n{role} at {organization}",
            "{advisor}\n{role}\n{unit}\n",
            "{advisor}\t\t{role}\t\t{field}",
        ]
    )
    return "\n".join(_filled(form, values, dice) for _ in range(dice.randint(least, least + 4)))


def _group_page(values: dict[str, list[str]], dice: random.Random) -> str:
    people = [re.sub(r"\{[^:]*:|\}", "", _prose(values, dice)).replace("\n\n", "\n") for _ in range(dice.randint(3, 4))]
    top = dice.choice(["{unit}\n", "{organization}\n", "", ""]) + dice.choice(WORDING["group_headings"])
    return f"{_filled(top, values, dice)}\n\n" + dice.choice(["\n\n".join(people), _others(values, dice, 4)])


def _long_list(values: dict[str, list[str]], dice: random.Random) -> tuple[str, str]:
    """Many lines of one form, or one line over and over, as a template that has gone wrong prints it."""
    pattern, count = dice.choice(WORDING["short_sentences"]), dice.choice((15, 40, 90, 200))
    if dice.random() < 0.3:
        name, _, body = _prose(values, dice, [pattern + "\n"] * min(count, 40)).partition("\n\n")
    else:
        name, _, line = _prose(values, dice, [pattern]).partition("\n\n")
        body = "\n".join(re.sub(r"(?<=\{[a-z])\d+", f"1.{turn}", line) for turn in range(1, count))
    return (f"{name}\n\n{body}", "owner") if dice.random() < 0.5 else (body, "unknown")


def generated_page(values: dict[str, list[str]], dice: random.Random) -> tuple[str, str]:
    """A page with inline tags, and whose it is."""
    if dice.random() < 0.02:
        return dice.choice(WORDING["error_pages"]), "none"
    if dice.random() < 0.03:
        return _long_list(values, dice)
    if dice.random() < 0.2:
        short = _prose(values, dice, [dice.choice(WORDING["short_sentences"] + WORDING["headers"])])
        return short.replace("\n\n", dice.choice(["\n\n", "\n", " "])), "owner"
    if dice.random() < 0.06:
        return _group_page(values, dice), "none"
    blocks = [f"{dice.choice(WORDING['others_headings'])}\n{_others(values, dice)}"] * (dice.random() < 0.3)
    if dice.random() < 0.55:
        return "\n\n".join([_prose(values, dice), *blocks]), "owner"
    for number, headings in dice.sample([(1, JOB_HEADINGS), (10, DEGREE_HEADINGS)], dice.choice([1, 2, 2])):
        heading = dice.choice([str, str, str.upper])(dice.choice(headings))
        entries = ListWriter(values, dice, headings is DEGREE_HEADINGS).write(number)
        blocks.append(heading + dice.choice(["\n", "\n\n", ":\n"]) * bool(heading) + entries)
    dice.shuffle(blocks)
    if dice.random() < 0.15:  # a sidebar before the name
        skills = "\n".join(dice.sample(values["field"], min(3, len(values["field"]))))
        header = _prose(values, dice, [dice.choice(["<r9*>, <o9>", "<r9*>\n<o9>", "<r9*> at <o9>"])]).replace(
            "\n\n", "\n"
        )
        return "\n\n".join([f"{dice.choice(['Skills', 'Interests', 'Topics'])}\n{skills}", header, *blocks]), "owner"
    return "\n\n".join([f"{{n:{dice.choice(values['advisor'])}}}", *blocks]), "owner"
