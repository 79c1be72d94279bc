"""One researcher's habits of citing. A style is drawn once, and then writes a whole list."""

import re

from training.papers.filler import WORDING, Filler
from training.papers.pages import EDGE, ENTRY, MARKUP, mark
from training.papers.stock import Name

_SMALL_WORDS = {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "the", "to", "via", "with"}


class Style:
    def __init__(self, filler: Filler, owner: Name) -> None:
        self.filler, self.owner = filler, owner
        dice, pick, chance = filler.dice, filler.pick, filler.chance
        self.order = filler.weighted("orders")
        self.circle = [filler.stock.name(dice) for _ in range(dice.randint(4, 30))]
        authors_first = self.order.startswith("A")
        full_names = "W" in self.order or (not authors_first and chance(0.6))
        self.name_form = filler.weighted("name_forms")
        self.name_form = "{given} {family}" if full_names and chance(0.9) else self.name_form
        self.inverts_first = self.name_form == "{given} {family}" and authors_first and chance(0.15)
        self.comma = (
            "; " if self.name_form == "{family}, {given}" or chance(0.05) else pick(*[", "] * 30, ",", " , ", " · ")
        )
        self.last_comma = pick(self.comma, self.comma, " and ", " and ", f"{self.comma}and ", f"{self.comma}& ", " & ")
        self.last_comma = pick(" et ", " y ", " und ", " e ") if chance(0.03) else self.last_comma
        self.footnote = pick("", "", "", "*", "*", "†", "∗", "#", "*†", "1", " ✉")
        self.quotes = (
            pick(*[" "] * 7, '""', "“”", "“”", pick("‘’", "''", "«»")) if authors_first or chance(0.4) else " "
        )
        self.stop = pick(". ", ". ", ". ", ", ", ", ", pick(" ", " - ", " | ", "; ", " — ", ": ", " · ", ". "))
        in_block = chance(0.25 if authors_first else 0.75)
        self.newline = pick("\n", "\n", "\n    ", "\n\n")
        ending = pick("", "", "", ".", ",")
        self.joints = [ending + self.newline if in_block and chance(0.85) else self.stop for _ in range(5)]
        for place, joint in enumerate(self.joints):
            if joint == self.stop and chance(0.2):
                self.joints[place] = pick(". ", ", ", " ", ": " if authors_first and not place else ". ")
        if self.order == "A/T/V" and chance(0.25):  # as DBLP and Springer write
            self.joints[:2], self.last_comma = [": ", ". "], self.comma
        if "D" in self.order:
            self.joints = [self.newline] * 5
        elif chance(0.02):
            self.joints[dice.randrange(2)] = ""
        self.casing = pick("", "", "", "title", "title", "sentence") if chance(0.99) else "upper"
        self.numbers = pick(*WORDING["numbers"]) if chance(0.6) else ""
        self.meeting, self.lead = pick(*WORDING["meeting_forms"]), pick("", "", "", "In ", "In ", "in ", "In: ")
        self.proceedings = pick("", "", "", "", "Proceedings of the {nth}", "Proc. ", "Proc. of ", "The {nth}", "{nth}")
        self.year_form = pick(", {}", ", {}", ", {}", " {}", " ({})", " ({})", ". {}", ", {month} {}", "")
        self.early_year = pick(" ({})", " ({})", " ({})", ". {}", ", {}", ". ({})", " {}")
        self.tag_form = pick(
            "[{}'{yy}]",
            "[{} {year}]",
            "{} {year}",
            "{}'{yy}",
            "{}",
            "[{}]",
            "[{}]",
            "[{}]",
            "({} {year})",
            "{} ’{yy}",
            "[{}'{yy} Oral]",
            "{}-{year}:",
        )
        self.with_lead, self.with_bracket = filler.wording("withs"), chance(0.55)
        self.link_form = pick("", "", "", "[{}] ", "[{}]", "{} ", "{} | ", "{} / ", "({}) ", "[ {} ] ", "{}\n")
        self.link_joint, self.links_follow_title = pick(" ", self.newline, self.newline), chance(0.2)
        self.meetings, self.places, self.dois = dice.choice((0, 0.1, 0.5, 0.8, 0.9)), chance(0.25), chance(0.15)
        self.remarks, self.bibtex = dice.choice((0, 0, 0, 0, 0.1, 0.2, 0.9)), chance(0.02)
        self.notes, self.final = dice.choice((0, 0, 0.15, 0.4)), pick("", ".", ".")
        self.by = pick("by ", "By ") * (self.order.startswith("T") and chance(0.06))
        self.in_series, self.year_before_volume = chance(0.07), chance(0.06)
        self.labels, self.badges, self.kind_tags = chance(0.025), chance(0.08), chance(0.03)

    def entry(self, year: int) -> str:
        filler = self.filler
        order = self.order if filler.chance(0.93) else self.order.replace("/V", "") or "T"
        order = order.replace("/W", "").replace("W", "").lstrip("/") if filler.chance(0.25) else order
        self._year, self._short = year, filler.value("acronym")
        groups = [self._group(letters, dated="Y" not in order) for letters in order.split("/")]
        text = groups[0]
        for place, group in enumerate(groups[1:]):
            after_tag = order.startswith("G") and not place and "\n" not in self.joints[0]
            text = _joined(text, " " if after_tag else self.joints[place], group)
        if "V" not in order and filler.chance(0.3):
            text = _joined(text, self.joints[2], filler.wording("statuses"))
        badge = (filler.wording("badges") + "\n") * (self.badges and "\n" in self.joints[0])
        badge += filler.pick("[C] ", "[J] ", "[Book] ", "[Preprint] ", "(Poster) ", "NEW: ") * self.kind_tags
        return badge + ENTRY + _joined(text, self.final, "") + self._extras()

    def without_title(self, year: int) -> str:
        """As physicists cite. It stays untagged, since a record's paper needs a title."""
        numbers = f"{self.filler.value('n')}, {self._pages()} ({year})"
        return MARKUP.sub("", f"{self._authors()}, {self.filler.value('journal')} {numbers}.")

    def _group(self, letters: str, *, dated: bool) -> str:
        filler, text = self.filler, ""
        for letter in letters:
            if letter == "Y":
                year = (
                    mark("year", self._year)
                    if filler.chance(0.93)
                    else filler.pick("in press", "forthcoming", "submitted")
                )
                text += self.early_year.format(year) if text else year
                continue
            if letter == "W":
                piece = self.with_lead + self._authors(with_owner=False)
                piece = f"({piece})" if self.with_bracket else piece
                text += "," * bool(text and not self.with_bracket and not self.quotes.strip() and self.stop == ", ")
            elif letter == "D":
                piece = filler.wording("descriptions")
                piece = piece[:140].rpartition(" ")[0] + " …" if len(piece) > 140 else piece
            elif letter == "G":
                dates = {"year": mark("year", self._year), "yy": mark("year", f"{self._year % 100:02}")}
                short = filler.pick(
                    *[self._short] * 9, f"ACM {self._short}", f"IEEE {self._short}", filler.value("journal")
                )
                piece = self.tag_form.format(mark("venue", short), **dates)
            else:
                piece = self._title() if letter == "T" else self._authors() if letter == "A" else self._venue(dated)
                piece = {"T": "Title: ", "A": "Authors: ", "V": "Venue: "}[letter] * self.labels + piece
                piece = self.by * (letter == "A") + piece
            text += " " * bool(text) + piece
        return text

    def _title(self) -> str:
        filler = self.filler
        title = filler.value("title")
        if self.casing == "title":
            title = " ".join(w if w in _SMALL_WORDS else w[0].upper() + w[1:] for w in title.split())
        elif self.casing == "sentence":
            title = re.sub(r"(?<=[^:] )[A-Z][a-z]+\b", lambda found: found[0].lower(), title)
        elif self.casing == "upper":
            title = title.upper()
        title = f"{self.quotes[0].strip()}{EDGE}{mark('title', title)}{EDGE}{self.quotes[-1].strip()}"
        if filler.chance(self.notes / 4):
            title += filler.pick(" ({})", " [{}]", " {}").format(filler.wording("notes"))
        return title + (f" {self._links()}".rstrip() if self.links_follow_title else "")

    def _name(self, name: Name, form: str) -> str:
        letters = [word[0] for word in name.given]
        dotted = [f"{letter}." for letter in letters]
        return form.format(
            given=" ".join(name.given),
            family=name.family,
            capitals=name.family.upper(),
            dotted=" ".join(dotted),
            tight="".join(dotted),
            bare="".join(letters),
        )

    def _authors(self, *, with_owner: bool = True) -> str:
        filler, dice = self.filler, self.filler.dice
        count = dice.choice((0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 9) if with_owner else (1, 1, 1, 2, 2, 3, 4))
        people = [dice.choice(self.circle) if filler.chance(0.5) else filler.stock.name(dice) for _ in range(count)]
        if with_owner:
            people.insert(dice.choice((0, count, dice.randint(0, count))), self.owner)
        names = []
        for place, person in enumerate(people):
            name = self._name(person, "{family}, {given}" if self.inverts_first and not place else self.name_form)
            name += filler.pick(" Jr", " Jr.", ", Jr.", " III") * filler.chance(0.006)
            name = f"{EDGE}{name}{EDGE}" if person is self.owner else name
            if not with_owner and place < count - 1 and filler.chance(0.05):
                name += f" ({filler.value('university')})"
            names.append(name + self.footnote * filler.chance(0.25))
        if len(names) > 5 and filler.chance(0.12):
            names[-3] = filler.pick("...", "…", f"the {filler.value('topic')} Consortium")
        if with_owner and filler.chance(0.02):
            names.append(f"{filler.value('topic')} {filler.pick('Consortium', 'Study Group', 'Collaboration')}")
        if filler.chance(0.008):  # a collaboration
            names += [
                self._name(filler.stock.name(dice), self.name_form) for _ in range(dice.choice((20, 40, 60, 150, 400)))
            ]
        if filler.chance(0.04):
            return mark("authors", self.comma.join(names)) + filler.pick(" et al.", ", et al.", ", et al", ", etc.")
        last = self.last_comma.lstrip(",") if len(names) == 2 and "and" in self.last_comma else self.last_comma
        return mark("authors", last.join(filter(None, (self.comma.join(names[:-1]), names[-1]))))

    def _venue(self, dated: bool) -> str:
        filler, dice = self.filler, self.filler.dice
        pages = self._pages()
        numbers = {
            "volume": dice.randint(1, dice.choice((60, 130, 130, 1200))),
            "issue": dice.randint(1, 12),
            "pages": pages,
        }
        numbers = {kind: mark(kind, value) for kind, value in numbers.items()}
        year = self.year_form.replace("{month}", filler.value("month")).format(mark("year", self._year)) * dated
        lead, kind = filler.wording("venue_leads") * filler.chance(0.08), dice.random()
        if kind < 0.07:
            year *= filler.chance(0.7)
            number = f"{self._year % 100:02}{dice.randint(1, 12):02}.{dice.randint(1000, 19999):05}"
            return mark("venue", filler.wording("archives")) + filler.pick("", f":{number}", f" arXiv:{number}") + year
        if kind < 0.09:
            return f"{filler.wording('theses')}, {mark('publisher', filler.value('university'))}{year}"
        if kind < 0.105:
            return filler.wording("patents") + year
        if kind < 0.115:  # as Pure prints a conference paper: its length, and then its number
            meeting, house = (
                mark("venue", filler.value("meeting")),
                mark("publisher", filler.pick("IEEE", "ACM", "SPIE")),
            )
            return f"{meeting}. {house}, {dice.randint(2, 12)} p. {dice.randint(10**6, 10**7)}"
        if kind < 0.18:
            return self._book(numbers["pages"], is_chapter=kind < 0.15) + year
        if filler.chance(self.meetings) and self.in_series:
            return self._in_series(numbers["pages"]) + year
        if filler.chance(self.meetings):
            text = (lead or self.lead) + self._meeting()
            year *= "{dated" not in self.meeting
            text += f", pp. {numbers['pages']}" * bool(self.numbers and filler.chance(0.6))
            return text + f", {filler.value('place')}" * self.places + year
        journal = filler.fill(
            filler.pick(
                *["{journal}"] * 30,
                *["{acronym}"] * 3,
                "{journal} " + filler.pick(*"ABCDEX"),
                "{topic}, IEEE Transactions on",
                "Journal of {topic}",
                "{topic}",
            )
        )
        text = lead + EDGE + mark("venue", journal) + EDGE
        text += f" ({self._short})" * ("({short})" in self.meeting and filler.chance(0.5))
        if self.numbers and self.year_before_volume:
            return text + f", {mark('year', self._year)}" + ", {volume}, {pages}".format(**numbers)
        if self.numbers and filler.chance(0.1):
            return (
                text
                + f". {mark('year', self._year)}{filler.pick('', ' Mar')};"
                + "{volume}({issue}):{pages}".format(**numbers)
            )
        return text + self.numbers.format(**numbers) * filler.chance(0.85) + year

    def _pages(self) -> str:
        """Some look like years, and some are an article's number."""
        dice = self.filler.dice
        first, dash = (
            dice.randint(1, 9000) if dice.random() < 0.3 else dice.randint(1, 900),
            dice.choice(("-", "–", "--")),
        )
        first = dice.randint(1950, 2030) if dice.random() < 0.08 else first
        article = dice.randint(1, 99)
        forms = (
            f"{first}{dash}{first + dice.randint(1, 30)}",
            first * 53,
            first,
            f"{dice.choice('eLAS')}{first * dice.choice((1, 53))}",
            f"{article}:1{dash}{article}:{dice.randint(9, 40)}",
        )
        return str(dice.choices(forms, (76, 8, 7, 6, 3))[0])

    def _in_series(self, pages: str) -> str:
        filler = self.filler
        people = [self._name(filler.stock.name(filler.dice), self.name_form) for _ in range(filler.dice.randint(1, 3))]
        editors = filler.pick("{}, editors, ", "{} (eds.) ", "{} (Eds.): ", "").format(
            mark("editors", " and ".join(people))
        )
        series = filler.pick("LNCS", "Lecture Notes in Computer Science", "LIPIcs", "PMLR", "LNAI", "CCIS")
        numbers = filler.pick("volume {v} of {s}, pages {p}", "{s}, vol. {v}, pp. {p}", "{s} {v}, {p}")
        numbers = numbers.format(v=mark("volume", filler.dice.randint(90, 15000)), s=series, p=pages)
        venue = mark("venue", filler.pick(self._short, filler.value("meeting")))
        return (
            f"In {editors}{venue}, {numbers}. {mark('publisher', filler.pick('Springer', filler.value('publisher')))}"
        )

    def _meeting(self) -> str:
        filler = self.filler
        nth = filler.pick("", "", f"{filler.dice.randint(4, 20)}th ", "31st ", f"{self._year} ", "Twelfth ")
        long = self.proceedings.format(nth=nth) + filler.value("meeting")
        brief = filler.pick(*["{}"] * 14, "{} Workshop on {topic}", "Findings of {}", "{} Workshop", "Proc. {}")
        yy = f"{self._year % 100:02}"
        return self.meeting.format(
            long=EDGE + mark("venue", long) + EDGE,
            short=EDGE + self._short + EDGE,
            year=self._year,
            yy=yy,
            brief=EDGE + mark("venue", filler.fill(brief).replace("{}", self._short)),
            dated=mark("year", self._year),
            dated_yy=mark("year", yy),
        )

    def _book(self, pages: str, *, is_chapter: bool) -> str:
        filler = self.filler
        house = mark("publisher", filler.value("publisher"))
        house = filler.pick(house, house, f"{filler.dice.choice(filler.stock.places)[0]}: {house}")
        if not is_chapter:
            return house
        form = filler.pick("{given} {family}", "{dotted} {family}", self.name_form)
        people = [self._name(filler.stock.name(filler.dice), form) for _ in range(filler.dice.randint(1, 3))]
        editors = mark("editors", filler.pick(" and ", " & ", ", ").join(people))
        book = EDGE + mark("venue", filler.value("title").partition(":")[0]) + EDGE
        return filler.pick(
            f"In {editors} (Eds.), {book} (pp. {pages}). {house}",
            f"in {editors} (eds.), {book}, {house}",
            f"In {book}, edited by {editors}, {pages}. {house}",
            f"in {book}, ed. {editors} ({house})",
            f"In: {editors} (Hrsg.): {book}. {house}, S. {pages}",
            f"In {book}. {house}",
        )

    def _links(self) -> str:
        texts = self.filler.dice.sample(WORDING["links"], self.filler.dice.randint(0, 4))
        return "".join(self.link_form.format(EDGE + text + EDGE) for text in texts).rstrip(" |/\n")

    def _extras(self) -> str:
        filler, text = self.filler, ""
        if self.dois and filler.chance(0.8):
            doi = filler.fill(
                f"10.1{{big}}/{filler.pick('s{big}-0{n}-{big}', 'j.{acronym}.{year}.{big}', '{big}{big}.{big}')}"
            )
            text += f" {filler.pick('doi:', 'DOI: ', 'https://doi.org/')}{doi}"
        if filler.chance(self.notes):
            text += filler.pick(" ({})", " [{}]", " {}", self.newline + "{}").format(filler.wording("notes"))
        if not self.links_follow_title and (links := self._links()):
            text += self.link_joint + links
        if filler.chance(self.remarks):
            text += self.newline + filler.wording("remarks")
        if self.bibtex:
            fields = (
                "title = <{title}>,\n  author = <{name} and {name}>,\n  booktitle = <{meeting}>,\n  year = <{year}>"
            )
            text += filler.fill(f"\n@inproceedings<key{{year}},\n  {fields}\n>").replace("<", "{").replace(">", "}")
        return text


def _joined(left: str, joint: str, right: str) -> str:
    """No stop follows another, and a stop may slip inside a closing quote."""
    if re.search("[.?!][\ue000-\ue01f]*$", left[-4:]):
        joint = joint.lstrip(".")
    elif left[-1] in '"”' and joint[:1] in (".", ",") and len(left) % 3:
        return f"{left[:-1]}{joint[0]}{left[-1]}{joint[1:]}{right}"
    return left + joint + right
