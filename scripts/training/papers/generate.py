"""Generated pages: publication lists in many styles and layouts, among real text and lists that only look like them."""

import random

from training.labels import Labelled
from training.papers.filler import WORDING, Filler
from training.papers.pages import EDGE, from_markup, mark, marked_values
from training.papers.stock import Name, Stock
from training.papers.styles import Style
from training.papers.unspaced import UnspacedStyle


def generated_page(stock: Stock, dice: random.Random) -> Labelled:
    filler, owner = Filler(stock, dice), stock.name(dice)
    sections = [_publications(filler, owner)]
    sections += [_other_list(filler) for _ in range(dice.choice((0, 1, 1, 1, 2)))]
    sections += [_surroundings(filler)] * filler.chance(0.5)
    dice.shuffle(sections)
    top = f"{' '.join(owner.given)} {owner.family}\n\n{_surroundings(filler)}"
    return from_markup("\n\n".join([top, *sections]).replace(EDGE, " " * filler.chance(0.08)))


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
    if kind < 0.15:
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
        if filler.chance(0.08):
            entries[dice.randrange(len(entries))] = style.without_title(years[0])
        if "A" not in style.order:  # only its heading tells such a list from one of talks
            heading = filler.wording("bare_headings")
        elif filler.chance(0.1):
            heading = ""
    divider = filler.pick("", "", "", "year", "year", "subheading")
    lines = [filler.wording("legends")] * filler.chance(0.25)
    for year, item in zip(years, _listed(filler, entries), strict=False):
        if divider and filler.chance(0.5):
            lines.append(mark("year_heading", year) if divider == "year" else filler.wording("subheadings"))
        lines.append(item)
    return heading + filler.pick("\n", "\n\n") + filler.pick("\n", "\n\n").join(lines)
