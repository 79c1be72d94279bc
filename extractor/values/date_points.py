"""Single dates. Each is found by its year, and then read outward, so that text without years costs nearly nothing."""

import re
from calendar import monthrange
from dataclasses import dataclass
from functools import cache

import regex

from extractor.values.date_plain import read_plain_date
from extractor.values.date_words import LETTER, any_word, eras, months, word_set

DASH = r"[-‐‑‒–—―−~〜～－ー\ufffd]"
_CENTURY_PIVOT = 40  # '39 is 2039 and '40 is 1940, whatever today's date
_REACH = 48

_YEAR = (
    r"(?:(?<=[1１])[9９]|(?<=[2２])[0０](?=[0-4０-４]))\d\d(?P<glued>(?:19|20)\d\d)?|(?<=['’‘/])(?P<short>\d\d)"
    r"|(?<=[ (][5-9])(?P<unmarked>\d)"
)
_YEAR_OF_ERA = r"(?:(?<=[昭平令大])[和成正]? ?|(?<=[SHR])(?<![A-Za-z0-9].)\.?)(?P<era>\d\d?|元)"
_ANCHOR = re.compile(rf"[125-9１２'’‘/](?:{_YEAR})(?!\d)")
_ANCHOR_WITH_ERAS = re.compile(rf"[125-9１２'’‘/昭平令大SHR](?:{_YEAR}|{_YEAR_OF_ERA})(?!\d)")
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
# Patterns that start with (?r) match backward from a position.
_WORD_BEFORE = regex.compile(rf"(?r)(?P<word>{LETTER}{{1,20}})(?P<gap>\.?[,/:-]?[ ]{{0,3}}\n?['’‘]?)")
_MONTH_DAY_BEFORE = regex.compile(
    rf"(?r)(?P<word>{LETTER}{{3,12}})\.? ?(?P<day>\d\d?)(?:st|nd|rd|th)?"
    rf"(?: ?{DASH} ?(?P<last_day>\d\d?)(?:st|nd|rd|th)?)?(?:, ?| )"
)
_DAY_BEFORE = regex.compile(r"(?r)(?<![\w.:/–-])(?P<day>\d\d?)(?:st|nd|rd|th|er|\.|º)?(?: de | of |[ -])")
_NUMBERS_BEFORE = regex.compile(r"(?r)(?<![\d/]|\d\.)(?:(?P<a>\d\d?)(?P=mark))?(?P<b>\d\d?)(?P<mark>[./-])")
_NUMBERS_AFTER = re.compile(r"([./-])(\d\d?)(?:\1(\d\d?))?(?![./]?\d)")
_SPACED_NUMBERS_AFTER = re.compile(r"\. (\d\d?)(?:\. ?(\d\d?))?(?!\.?\d)")
_OTHER_END_AHEAD = re.compile(rf"\.? ?(?:[~〜～]|{DASH} ?(?:(?:19|20)\d\d\.|[^\W\d]))|\.? [\uac00-\ud7af]")
_OTHER_END_BEHIND = regex.compile(rf"(?r)\d\. \d\d?\.? ?{DASH} ?")
_ROMAN_MONTHS = {
    numeral: number
    for number, numeral in enumerate(("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"), 1)
}
_ROMAN_RANGE = re.compile(rf"(?: ?r\.)? ?{DASH} ?[IVX]{{1,4}} (?:19|20)\d\d")
_ERA_RANGE = re.compile(rf" ?(?:{DASH} ?(?:[昭平令現]|[SHR]\d\d?[.年])|[~〜～])")
_GLUED_WORD = re.compile(r"(?<=[a-z]{3})[A-Z][a-z]{2,8}$")  # scrapers join blocks: "InternJune 2020"
_CJK_MONTH_BEFORE = regex.compile(r"(?r)(?<![\d年년] ?)(1[0-2]|0?[1-9])[月월],? ")
_CJK_AFTER = re.compile(r" ?[年년]度?(?: ?(\d\d?) ?[月월]份?(?: ?(\d\d?) ?[日일])?|([春夏秋冬]季?))?")
_WORD_AFTER = re.compile(rf" ({LETTER}{{3,12}})\b(?: (\d\d?)\b(?![(:]))?(?!\.?,? ?['’]?\d)")
_MONTH_AFTER_COMMA = re.compile(
    rf", (?:(?P<day>\d\d?)(?:er)? )?(?P<word>{LETTER}{{3,12}})(?: (?P<later_day>\d\d?))?(?=\)| ?:)"
)
_DEGREE_BEFORE = regex.compile(
    r"(?r)\b(?:Ph\.? ?D|D\.?Phil|[BM]\.?(?:Sc?|A|Eng|E|Tech|Phil|BA)|S\.?[BM]|A\.?[BM]|[MJ]\.?D|[Cc]lass of)"
    r"(?:\b[^\n\d;]{0,30}[ (]|\.?)"
)
_PERSON_BEFORE = regex.compile(r"(?r)(?<![\w.])(?:\p{Lu}|Dr|Prof|Mrs?|Ms)\. ")
_SHORT_RANGE_AFTER = re.compile(rf" ?(?:{DASH}|to) ?(?:\d\d?/\d\d\b(?!/)|['’‘]\d\d\b|[Pp]resent|[Nn]ow|[Cc]urrent)")
_DASH_BETWEEN = re.compile(rf" ?(?:{DASH}{{1,2}}|to) ?")
_SHORT_DATE_AFTER = re.compile(r" \d\d?/\d\d\b(?!/)")
_LINE_START = regex.compile(r"(?r)(?:^|\n) {0,12}")
_BRACKETED_RANGE = re.compile(rf"{DASH}(?:[5-9]\d|0\d|present)\)")
_AFTER_UNMARKED = re.compile(rf"\)?[.,;]?(?:\s(?!\(?\d)|$)|{DASH}(?!\d)")
_DASH_AHEAD = re.compile(rf" ?{DASH}")
_FOREIGN_RANGE = regex.compile(rf" {DASH} (\p{{Ll}}{{3,12}})\.? (?:19|20)\d\d")


@dataclass(slots=True)
class Point:
    """One date and where it stands."""

    start: int
    end: int
    year: int
    month: int | None = None
    day: int | None = None
    bare: bool = True  # only four digits, which might be any number
    last: "Point | None" = None  # the other end, where the two are written as one: "March 3-5, 2019"
    alone: bool = False  # nothing beside it can be part of it, or make it another number

    def iso(self) -> str:
        if not self.month:
            return str(self.year)
        if self.day and self.day <= monthrange(self.year, self.month)[1]:
            return f"{self.year}-{self.month:02}-{self.day:02}"
        return f"{self.year}-{self.month:02}"


def find_points(text: str, start: int, end: int) -> list[Point]:
    points: list[Point] = []
    floor = start
    has_eras = not text.isascii() and _UNSPACED.search(text, max(0, start - _REACH), end + _REACH)
    for anchor in (_ANCHOR_WITH_ERAS if has_eras else _ANCHOR).finditer(text, start, end):
        if anchor.start() < floor:
            continue
        if anchor.lastgroup is None:
            point = _full_year(text, anchor, floor, end)
        elif anchor["short"]:
            point = _short_year(text, anchor, floor, end, bool(points))
        elif anchor["unmarked"]:
            point = _unmarked_year(text, anchor, floor, end)
        elif anchor["glued"]:
            point = _glued_years(text, anchor)
        else:
            point = _era_year(text, anchor, floor, end)
        if point:
            points.append(point)
            floor = point.end
    return points


def _full_year(text: str, anchor: re.Match[str], floor: int, ceiling: int) -> Point | None:
    start, end = anchor.span()
    if plain := read_plain_date(text, start, end, floor, ceiling):
        return Point(plain[0], end, int(anchor[0]), plain[1], None, not plain[1], None, True)
    if text[start - 1 : start].isdigit():
        return None
    point = Point(start, end, int(anchor[0]))
    if not text[end : end + 2].isascii() and _read_cjk(text, point, ceiling):
        return point
    if not _read_before(text, point, floor) and text[end : end + 1] in "./-, ":
        _read_after(text, point, ceiling)
    if word := _year_word().match(text, point.end, ceiling):
        point.end, point.bare = word.end(), False
    return point


@cache
def _year_word() -> re.Pattern[str]:
    return re.compile(rf" ?{any_word('year_words')}(?:(?<!\w\w\w)\.)?|['’]{any_word('case_endings')}")


def _short_year(text: str, anchor: re.Match[str], floor: int, ceiling: int, follows_date: bool) -> Point | None:
    """Two digits are a year only beside a month, a degree or another date."""
    start, end = anchor.span()
    digits = int(anchor["short"])
    point = Point(start, end, digits + (2000 if digits < _CENTURY_PIVOT else 1900), bare=False)
    if text[end : end + 1] in ("s", "/", "'", "’", "%"):
        return None
    ranged = (follows_date and _DASH_BETWEEN.fullmatch(text, floor, start)) or _SHORT_RANGE_AFTER.match(
        text, end, ceiling
    )
    if text[start] != "/":
        sure = _read_before(text, point, floor) or _DEGREE_BEFORE.match(text, floor, start)
        return point if sure or (ranged and not text[start - 1 : start].isalnum()) else None
    numbers = _NUMBERS_BEFORE.match(text, floor, start + 1)
    if not numbers or numbers["a"] or not 1 <= int(numbers["b"]) <= 12:
        return None
    point.start, point.month = numbers.start(), int(numbers["b"])
    if follows_date and _DASH_BETWEEN.fullmatch(text, floor, point.start):
        return point
    if not ranged:
        is_in_column = text.startswith(("  ", "\t"), end) and _LINE_START.match(text, 0, point.start)
        ends_entry = text.startswith(".\n", end) and text.endswith(", ", 0, point.start)
        lost_its_dash = _SHORT_DATE_AFTER.match(text, end, ceiling) or (follows_date and point.start == floor + 1)
        return point if digits > 31 and (is_in_column or ends_entry or lost_its_dash) else None
    # "9/10-9/14" may as well be five days in September.
    other = re.search(r"(\d+)/(\d\d)", ranged[0])
    if not other or digits > 31 or text[start + 1] == "0":
        return point
    return point if int(other[1]) < point.month < 12 and digits < int(other[2]) else None


def _unmarked_year(text: str, anchor: re.Match[str], floor: int, ceiling: int) -> Point | None:
    """Two digits too high for a day, after a month or as a range in brackets: "Jun 91", "Professor (79-84)"."""
    start, end = anchor.span()
    if text[start - 1] == "(":
        is_range = _BRACKETED_RANGE.match(text, end, ceiling) and text[max(0, start - 3) : start - 2].isalpha()
        return Point(start, end, 1900 + int(anchor[0]), bare=False) if is_range else None
    word = text[max(floor, start - 11) : start - 1].rstrip(".").rpartition(" ")[2].strip()
    if not word.istitle() or word.lower() not in months() or not _AFTER_UNMARKED.match(text, end, ceiling):
        return None
    point = Point(start, end, 1900 + int(anchor[0]), bare=False)
    return point if _read_before(text, point, floor) and point.month else None


def _glued_years(text: str, anchor: re.Match[str]) -> Point | None:
    """A range whose dash the scraper dropped: "19992003"."""
    start, end = anchor.span()
    first, last = int(anchor[0][:4]), int(anchor["glued"])
    if not first < last <= min(first + 45, 2035) or text[start - 1 : start] not in ("", " ", "(", "[", "\n", "\t"):
        return None
    return Point(start, end, first, last=Point(start, end, last))


def _era_year(text: str, anchor: re.Match[str], floor: int, ceiling: int) -> Point | None:
    """A year of a Japanese era: "平成20年4月" or, at one end of a range or the start of a line, "H20.4"."""
    start, end = anchor.span()
    years = 1 if anchor["era"] == "元" else int(anchor["era"])
    first_year = eras()[text[start]]
    next_era = min((year for year in eras().values() if year > first_year), default=2000 + _CENTURY_PIVOT)
    point = Point(start, end, first_year + years - 1, bare=False)
    is_named = text[start + 1] in "和成正"
    # Pages that were written before an era ended go on counting in it for a few years.
    if not years or point.year > next_era + 5 or (text[start] in "大令" and not is_named):
        return None
    if _read_cjk(text, point, ceiling):
        return point
    if (found := _NUMBERS_AFTER.match(text, end, ceiling)) and found[1] != "-" and 1 <= int(found[2]) <= 12:
        point.end, point.month, point.day = found.end(), int(found[2]), int(found[3] or 0)
    opens_line = point.month and text[start - 1 : start] in ("", "\n")
    ranged = _ERA_RANGE.match(text, point.end) or (floor and _DASH_BETWEEN.fullmatch(text, floor, start))
    near = _UNSPACED.search(text, max(0, start - _REACH), end + _REACH)
    return point if is_named or (near and (opens_line or ranged)) else None


def _read_cjk(text: str, point: Point, ceiling: int) -> bool:
    found = _CJK_AFTER.match(text, point.end, ceiling)
    if not found:
        return False
    point.end, point.bare = found.end(), False
    if found[1] and 1 <= int(found[1]) <= 12:
        point.month, point.day = int(found[1]), int(found[2] or 0)
    return True


def _read_before(text: str, point: Point, floor: int) -> bool:
    """Takes in the month, day or season that stands before the year."""
    near = text[max(floor, point.start - 3) : point.start]
    if near.endswith(("(", "), ", "). ", "\n\n", "• ", " - ", " – ")):
        return False
    if near[-2:-1].isdigit() and near[-1] in "./-":
        return _read_numbers_before(text, point, floor)
    if ("月" in near or "월" in near) and (found := _CJK_MONTH_BEFORE.match(text, floor, point.start)):
        point.start, point.month, point.bare = found.start(), int(found[1]), False
        return True
    word = _WORD_BEFORE.match(text, floor, point.start)
    if word and word["word"].lower() in word_set("fillers"):
        word = _WORD_BEFORE.match(text, floor, word.start())
    if word and _read_word_before(text, point, floor, word):
        return True
    if not (any(map(str.isdigit, near)) or (word and word["word"] in ("st", "nd", "rd", "th"))):
        return False
    found = _MONTH_DAY_BEFORE.match(text, floor, point.start)
    if not found or not (month := months().get(found["word"].lower())):
        return False
    point.start, point.month, point.day, point.bare = found.start(), month, int(found["day"]), False
    if found["last_day"]:
        point.last = Point(point.start, point.end, point.year, month, int(found["last_day"]))
    return True


def _read_word_before(text: str, point: Point, floor: int, found: regex.Match[str]) -> bool:
    word, start = found["word"], found.start()
    lower = word.lower()
    if ":" in found["gap"]:
        return False
    if not word.istitle() and (glued := _GLUED_WORD.search(word)) and glued[0].lower() in months():
        word, lower, start = glued[0], glued[0].lower(), start + glued.start()
    if lower in word_set("seasons"):
        point.start, point.bare = start, False
        return True
    month = months().get(lower) or _foreign_month(text, point, floor, found)
    if not month or (word in ("May", "March", "Jun", "Jan") and _PERSON_BEFORE.match(text, floor, start)):
        return False
    day = _DAY_BEFORE.match(text, floor, start)
    if lower in word_set("doubtful_months") and not (
        day or "/" in found["gap"] or _in_range(text, point, floor, start)
    ):
        return False
    point.start, point.month, point.bare = start, month, False
    if day and 1 <= int(day["day"]) <= 31:
        point.start, point.day = day.start(), int(day["day"])
    return True


def _in_range(text: str, point: Point, floor: int, start: int) -> bool:
    return bool(_DASH_AHEAD.match(text, point.end) or _DASH_BETWEEN.fullmatch(text, floor, start))


def _foreign_month(text: str, point: Point, floor: int, found: regex.Match[str]) -> int | None:
    """A month in Roman numerals or in a language that we do not know, where it can hardly be anything else."""
    word = found["word"]
    if word in _ROMAN_MONTHS:
        return _ROMAN_MONTHS[word] if _is_roman_month(text, point, floor, found) else None
    month = months("foreign_months").get(word.lower())
    if not month or found["gap"] not in (" ", ". "):
        return None
    if "\u0370" <= word[0] <= "\u04ff":
        return month
    if not word.islower() or word in _range_words():
        return None
    ahead = _FOREIGN_RANGE.match(text, point.end)
    if ahead and ahead[1] not in _range_words():
        return month
    behind = _WORD_BEFORE.match(text, max(0, floor - _REACH), max(0, floor - 4))
    if (
        behind
        and regex.fullmatch(r"\p{Ll}{3,}", behind["word"])
        and text[floor : found.start()] in (" - ", " – ", " — ")
    ):
        return None if behind["word"] in _range_words() else month
    return None


def _is_roman_month(text: str, point: Point, floor: int, found: regex.Match[str]) -> bool:
    if found["gap"] == ".":
        return len(found["word"]) > 1 or _in_range(text, point, floor, found.start())
    return found["gap"] == " " and bool(
        _ROMAN_RANGE.match(text, point.end) or (floor and _DASH_BETWEEN.fullmatch(text, floor, found.start()))
    )


def _range_words() -> frozenset[str]:
    return word_set("to", "range_openers", "starting", "since", "until", "expected", "seasons", "present")


def _read_numbers_before(text: str, point: Point, floor: int) -> bool:
    found = _NUMBERS_BEFORE.match(text, floor, point.start)
    if not found or (found["mark"] == "-" and text[found.start() - 1 : found.start()] in ("-", ":")):
        return False
    month, day = int(found["b"]), None
    if found["a"]:
        day = int(found["a"])
        if month > 12:
            month, day = day, month
        elif day <= 12 and day != month and found["mark"] != ".":
            # 2/6/2024 is February in one country and June in the next.
            point.start, point.bare = found.start(), False
            return True
    elif found["mark"] == "-" and len(found["b"]) == 1:
        return False
    if not 1 <= month <= 12:
        return False
    point.start, point.month, point.day, point.bare = found.start(), month, day, False
    return True


@cache
def _range_goes_on() -> re.Pattern[str]:
    return re.compile(rf" ?(?:{DASH}|{any_word('to', 'open_ended')})", re.IGNORECASE)


def _read_after(text: str, point: Point, ceiling: int) -> None:
    """Takes in the month and day that follow the year: "2015.9", "2019 Jun 5"."""
    if found := _NUMBERS_AFTER.match(text, point.end, ceiling):
        month = int(found[2])
        if 1 <= month <= 12 and (found[3] or found[1] != "-" or not _is_short_range(text, point, found)):
            point.end, point.month, point.day, point.bare = found.end(), month, int(found[3] or 0), False
    elif found := _SPACED_NUMBERS_AFTER.match(text, point.end, ceiling):
        # "2015. 3." is March in Korea, and elsewhere a year and then the next item of a list.
        closes_range = _OTHER_END_BEHIND.match(text, 0, point.start)
        if 1 <= int(found[1]) <= 12 and (closes_range or _OTHER_END_AHEAD.match(text, found.end())):
            point.end, point.month, point.day, point.bare = found.end(), int(found[1]), int(found[2] or 0), False
    elif (found := _MONTH_AFTER_COMMA.match(text, point.end, ceiling)) and found["word"].lower() in months():
        day = found["day"] or found["later_day"] or 0
        point.end, point.month, point.day, point.bare = found.end(), months()[found["word"].lower()], int(day), False
    elif (found := _WORD_AFTER.match(text, point.end, ceiling)) and found[1][0].isupper():
        word = found[1].lower()
        if word in months() and word not in word_set("doubtful_months"):
            if not re.match(r" [A-Z][a-z]+,|, [A-Z]\.", text[found.end() : found.end() + 20]):  # a name
                point.end, point.month, point.day, point.bare = found.end(), months()[word], int(found[2] or 0), False
        elif word in word_set("seasons") and not re.match(r" ?[A-Za-z]", text[found.end(1) : found.end(1) + 2]):
            point.end, point.bare = found.end(1), False


def _is_short_range(text: str, point: Point, found: re.Match[str]) -> bool:
    """Whether "2009-10" means two years. It means a month where it is itself one end of a range."""
    years_on = (int(found[2]) - point.year) % 10 ** len(found[2])
    if not 1 <= years_on <= (5 if len(found[2]) == 2 else 3) or _range_goes_on().match(text, found.end()):
        return False
    return not re.search(r"\d{4}-\d\d\W{0,3}(?:to|[-–~至])\W{0,3}$", text[max(0, point.start - 16) : point.start])
