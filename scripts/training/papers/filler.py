"""Fills the templates of `wording.toml` with real values."""

import random
import re
import tomllib
from pathlib import Path

from training.papers.stock import Stock

WORDING = tomllib.loads(Path(__file__).with_name("wording.toml").read_text("utf-8"))


class Filler:
    def __init__(self, stock: Stock, dice: random.Random) -> None:
        self.stock, self.dice = stock, dice
        self._when = dice.choice(
            ("[{0}.{1:02}]", "{1:02}/{0}:", "{2} {0}:", "{0}-{1:02}-12", "({2} {0})", "{2} 9, {0}\t")
        )

    def chance(self, probability: float) -> bool:
        return self.dice.random() < probability

    def pick(self, *choices: str) -> str:
        return self.dice.choice(choices)

    def weighted(self, key: str) -> str:
        return self.dice.choices(list(WORDING[key]), list(WORDING[key].values()))[0]

    def wording(self, key: str) -> str:
        return self.fill(self.dice.choice(WORDING[key]))

    def fill(self, template: str) -> str:
        return re.sub(r"\{(\w{2,}|n)\}", lambda found: self.value(found[1]), template)

    def value(self, key: str) -> str:
        stock, dice = self.stock, self.dice
        match key:
            case "title":
                return stock.title(dice)
            case "lower":
                return dice.choice(stock.listed["title"]).rpartition(": ")[2].lower()
            case "Lower":
                return self.value("lower").capitalize()
            case "subject":
                return self.value("topic").lower()
            case "topic":
                words = [word.strip(":,") for word in dice.choice(stock.listed["title"]).split() if len(word) > 3]
                return " ".join(words[-dice.randint(2, 3) :]).title()
            case "name":
                name = stock.name(dice)
                return " ".join((*name.given, name.family))
            case "acronym":
                return stock.acronym(dice)
            case "foreign":
                return dice.choice(stock.foreign_titles)
            case "unspaced":
                return dice.choice(stock.unspaced)
            case "place":
                return ", ".join(dice.choice(stock.places))
            case "when":
                return self._when.format(self.value("year"), dice.randint(1, 12), self.value("month")[:3])
            case "year" | "n" | "big":
                return str(dice.randint(*{"year": (1995, 2026), "n": (1, 30), "big": (100, 999)}[key]))
            case "month" | "link":
                return self.wording(f"{key}s")
        return dice.choice(stock.universities if key == "university" else getattr(stock, f"{key}s"))
