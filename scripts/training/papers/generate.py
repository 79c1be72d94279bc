"""Generated pages: publication lists in many styles and layouts, among real text and lists that only look like them."""

import random
import re
import textwrap

from training.papers.filler import WORDING, Filler
from training.papers.pages import EDGE, ENTRY, MARKUP, Page, from_markup, mark, marked_values
from training.papers.stock import Name, Stock
from training.papers.styles import Style
from training.papers.unspaced import UnspacedStyle


def generated_page(stock: Stock, dice: random.Random) -> Page:
    filler, owner = Filler(stock, dice), stock.name(dice)
    sections = [_publications(filler, owner)]
    sections += [_other_list(filler) for _ in range(dice.choice((0, 1, 1, 1, 2)))]
    sections += [_surroundings(filler)] * filler.chance(0.5)
    dice.shuffle(sections)
    top = f"{' '.join(owner.given)} {owner.family}\n\n{_surroundings(filler)}"
    return from_markup("generated", scraped("\n\n".join([top, *sections]), dice))


def _surroundings(filler: Filler) -> str:
    text = filler.dice.choice(filler.stock.homepages if filler.chance(0.7) else filler.stock.surroundings)
    paragraphs = text.split("\n\n")
    first = filler.dice.randrange(len(paragraphs))
    return "\n\n".join(paragraphs[first:])[: filler.dice.randint(100, 600)].rpartition(" ")[0]


def _listed(filler: Filler, items: list[str]) -> list[str]:
    bullet = filler.dice.choice(WORDING["bullets"])
    numbers = range(1, len(items) + 1) if filler.chance(0.75) else range(len(items), 0, -1)
    return [bullet.format(i=number) + item for number, item in zip(numbers, items, strict=True)]


def _other_list(filler: Filler) -> str:
    kind = filler.dice.choice([*WORDING["others"], *WORDING["others"][:2]])
    templates = (
        kind["items"]
        if filler.chance(0.7 if "News" in kind["headings"] else 0.3)
        else [filler.dice.choice(kind["items"])]
    )
    items = [filler.fill(filler.dice.choice(templates)) for _ in range(filler.dice.randint(2, 6))]
    heading = filler.pick(*[""] * 4, "Other ", "My ", filler.value("topic") + " ") + filler.dice.choice(
        kind["headings"]
    )
    return heading + "\n\n" + filler.pick("\n", "\n\n").join(_listed(filler, items))


def _publications(filler: Filler, owner: Name) -> str:
    dice = filler.dice
    years = sorted((dice.randint(1998, 2026) for _ in range(dice.randint(2, 10))), reverse=True)
    heading, kind = filler.wording("headings"), dice.random()
    if kind < 0.17:
        first = dice.randrange(len(filler.stock.references) - 30)
        cited = filler.stock.references[first : first + 30]
        entries = [entry for entry in cited if "title" in dict(marked_values(entry))][: len(years)]
    elif kind < 0.23:
        language = filler.pick("zh", "ja")
        styles = [UnspacedStyle(filler, language)] * 3 + [Style(filler, owner)] * filler.chance(0.5)
        heading, entries = filler.wording(f"{language}_headings"), [dice.choice(styles).entry(year) for year in years]
    else:
        style = Style(filler, owner)
        entries = [style.entry(year) for year in years]
        if "A" not in style.order:  # only its heading tells such a list from one of talks
            heading = filler.wording("bare_headings")
        elif filler.chance(0.1):
            heading = ""
    divider = filler.pick("", "", "", "year", "year", "subheading")
    lines = [filler.wording("legends")] * filler.chance(0.25)
    for year, item in zip(years, _listed(filler, entries), strict=False):
        if divider and filler.chance(0.5):
            lines.append(str(year) if divider == "year" else filler.wording("subheadings"))
        lines.append(item)
    return heading + filler.pick("\n", "\n\n") + filler.pick("\n", "\n\n").join(lines)


def scraped(text: str, dice: random.Random) -> str:
    """A marked-up page as one kind of scraper would leave it."""
    form = dice.choices(("plain", "flat", "soup", "wrapped"), (68, 19, 5, 8))[0]
    if form == "flat":
        text = re.sub(r"(?m)^ *(?:•|\d+\.) ", "", text) if dice.random() < 0.8 else text
        return " ".join(text.replace(EDGE, " " * (dice.random() < 0.6)).split())
    if form == "soup":
        return re.sub(rf"(?m)^ +(?:•|\d+\.)? *| *{EDGE} *", lambda found: "\n" * (EDGE in found[0]), text)
    if form == "wrapped":
        width, hang = dice.randint(70, 120), " " * dice.choice((0, 0, 2, 4))
        lines = text.replace(EDGE, "").split("\n")
        return "\n".join(textwrap.fill(line, width, subsequent_indent=hang, break_long_words=False) for line in lines)
    return text


def refilled_page(page: Page, stock: Stock, dice: random.Random) -> Page:
    """A real page's own layout, with other titles, names and venues in it."""
    text, pieces, place = MARKUP.sub(" ", page.document.text), [], 0
    renamed: dict[str, str] = {}

    def rename(found: re.Match[str]) -> str:
        return renamed.setdefault(found[0], dice.choice(stock.families if dice.random() < 0.5 else stock.given))

    for parts in sorted(
        (sorted(parts, key=lambda part: part.start) for parts in page.entries), key=lambda p: p[0].start
    ):
        opening = ENTRY
        for kind, start, end in parts:
            if start < place:
                continue
            value = text[start:end]
            if kind == "title" and value.isascii():
                value = stock.title(dice)
            elif kind == "authors":
                value = re.sub(r"\b[A-Z][a-z]+\b", rename, value)
            elif kind == "venue" and value.isascii() and dice.random() < 0.6:
                is_short = value.isupper() and len(value) < 9
                value = stock.acronym(dice) if is_short else dice.choice(dice.choice((stock.journals, stock.meetings)))
            pieces += [text[place:start], opening, mark(kind, value)]
            opening, place = "", end
    head = re.sub(r"\b[A-Z][a-z]+\b", lambda found: renamed.get(found[0], found[0]), pieces[0][:100])
    marked = "".join([head, pieces[0][100:][-900:], *pieces[1:], text[place : place + 500]])
    return from_markup(page.name, scraped(marked, dice), has_details=False)
