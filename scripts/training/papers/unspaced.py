"""Citations in Chinese and Japanese, which put no spaces between words."""

from training.papers.filler import WORDING, Filler
from training.papers.pages import ENTRY, mark


class UnspacedStyle:
    def __init__(self, filler: Filler, language: str) -> None:
        self.filler, self.language = filler, language
        self.owner = filler.stock.unspaced_name(filler.dice, language)
        self.comma = filler.pick("，", "、", ", ", ",", "；" if language == "zh" else "・")
        self.form = filler.pick(*WORDING["unspaced_forms"])

    def entry(self, year: int) -> str:
        filler, dice, stock = self.filler, self.filler.dice, self.filler.stock
        names = [stock.unspaced_name(dice, self.language) for _ in range(dice.randint(0, 4))]
        names.insert(dice.randint(0, len(names)), self.owner)
        links = WORDING[f"{self.language}_links"]
        pieces = [
            filler.value("acronym") if filler.chance(0.08) else dice.choice(stock.unspaced)[:8]
            for _ in range(dice.randint(2, 4))
        ]
        title = (
            "".join(piece + filler.pick(*links) for piece in pieces[1:]) + pieces[0] + filler.pick("", "研究", "分析")
        )
        volume, issue, pages = (
            mark("volume", filler.value("n")),
            mark("issue", filler.value("n")),
            mark("pages", filler.fill("{big}-{big}")),
        )
        return ENTRY + self.form.format(
            A=mark("authors", self.comma.join(names)),
            T=mark("title", title),
            Y=mark("year", year),
            I=issue,
            C=dice.choice(stock.unspaced)[:2],
            P=mark(
                "publisher",
                dice.choice(stock.unspaced)[: dice.randint(2, 4)] + filler.pick("出版社", "大学出版社", "書店", "社"),
            ),
            V=mark(
                "venue", dice.choice(stock.unspaced)[: dice.randint(2, 5)] + filler.wording(f"{self.language}_venues")
            ),
            N=filler.pick(f"{volume}({issue}): {pages}", f"Vol.{volume}, No.{issue}, pp.{pages}"),
        )
