"""Real titles, names, venues and text, to pour into generated pages."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from extractor.values.authors import is_initials, split_authors
from training.labels import Labelled
from training.organizations import organizations
from training.papers.pages import MARKUP, marked_values, stretches_without_papers
from training.papers.references import references

_MEETING = re.compile(r"Conf|Proc|Symp|Workshop|Meeting|Congress")
_PROCEEDINGS = re.compile(r"^(?:Proc(?:eedings|\.)?\s+(?:of\s+)?)?(?:[Tt]he\s+)?(?:\d+\w*\s+)*")
_NAME_WORD = re.compile(r"[^\W\d_a-z][^\W\d_A-Z]+(?:-[^\W\d_]+)?")
_UNSPACED = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]{2,14}")
_FOREIGN = re.compile(r" (?:des|du|et|les|del|y|em|und|der|di|della) ")
_CHINESE_FAMILIES = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩冯邓曹彭曾肖田董潘袁蔡蒋余"
_CHINESE_GIVEN = "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂华建文辉力鹏飞宇浩凯晓志国海峰婷雪琳晨欣博思嘉俊"
_JAPANESE_FAMILIES = "佐藤 鈴木 高橋 田中 伊藤 渡辺 山本 中村 小林 加藤 吉田 山田 松本 井上 木村 清水 森 池田 橋本 石川"
_JAPANESE_GIVEN = "太郎 健一 翔 大輔 直樹 誠 陽子 裕子 美咲 拓也 和也 亮 智子 浩 隆 彩 悠太 真一 恵 学"
_ONSETS = "b ch d f g h j k l m n p q r s sh t w x y z zh"
_RHYMES = "a ai an ang ao e ei en eng i ia ian iang iao ie in ing ong ou u uan ui un uo"


@dataclass(frozen=True)
class Name:
    given: tuple[str, ...]
    family: str


class Stock:
    def __init__(self, data: Path, pages: Iterable[Labelled]) -> None:
        self.references = references(data)
        self.listed: dict[str, list[str]] = defaultdict(list)  # the values of researchers' pages, by kind
        self.cited: dict[str, list[str]] = defaultdict(list)  # and those of bibliographies
        self.surroundings: list[str] = []
        for reference in self.references:
            for kind, value in marked_values(reference):
                self.cited[kind].append(value)
        prose = []
        for page in pages:
            prose += _between_entries(page)
            self.surroundings += [text for text in stretches_without_papers(page) if len(text) > 80]
            required = (statement for statement in page.statements() if "?" not in statement.flags)
            for kind, start, end, _ in (piece for statement in required for piece in statement.pieces):
                self.listed[kind].append(" ".join(MARKUP.sub(" ", page.document.text[start:end]).split()))
        self.listed["title"] = [title for title in self.listed["title"] if not _UNSPACED.search(title)]
        self.cited["title"] = [title for title in self.cited["title"] if 12 < len(title) < 170]
        self.foreign_titles = [title for title in self.cited["title"] if _FOREIGN.search(title)]
        venues = _distinct(v for v in self.listed["venue"] + self.cited["venue"] if not _UNSPACED.search(v))
        self.acronyms = [
            venue for venue in venues if re.fullmatch(r"(?:ACM |IEEE )?[A-Z][a-z]{0,4}[A-Z][A-Za-z]{0,5}", venue)
        ]
        self.meetings = [_PROCEEDINGS.sub("", v) for v in venues if _MEETING.search(v) and 20 < len(v) < 110]
        self.journals = [v for v in venues if not re.search(r"[\d(]", v) and not _MEETING.search(v) and 3 < len(v) < 80]
        self.publishers = _distinct(self.cited["publisher"] + self.listed["publisher"])
        self._gather_names(self.listed["authors"] + self.cited["authors"])
        registry = organizations(data)
        self.places = [(organization.city, organization.country) for organization in registry]
        names = [(name, kind) for each in registry for name in each.names for kind in each.types]
        self.universities = [name for name, kind in names if kind == "education" and name.isascii() and len(name) < 45]
        self.unspaced = _distinct(_UNSPACED.findall(" ".join(self.surroundings + [name for name, _ in names[::9]])))
        sentences = (s for text in prose for s in re.findall(r"(?:(?<=\. )|(?<=\n))[A-Z][^.\n]{50,260}\.", text))
        self.sentences = _distinct(s for s in sentences if sum(word.islower() for word in s.split()) > len(s) / 9)
        self.homepages = [text for text in self.surroundings if text.count("\n") > 5]

    def _gather_names(self, author_lists: list[str]) -> None:
        given, families = [], []
        for name in _distinct(name for text in author_lists for name in split_authors(text).names):
            family, comma, rest = name.partition(", ")
            words = [*rest.split(), family] if comma else name.split()
            if len(words) > 1 and is_initials(words[-1]):
                words = [words[-1], " ".join(words[:-1])]
            if len(words) > 1 and _NAME_WORD.fullmatch(words[-1].split()[-1]):
                particles = [word for word in words[1:-1] if word.islower()]
                families.append(" ".join([*particles, words[-1]]))
                given += words[:1] if _NAME_WORD.fullmatch(words[0]) else []
        self.given, self.families = given, families
        self.short_families = [family for family in families if len(family) <= 5]

    def name(self, dice: random.Random) -> Name:
        if dice.random() < 0.2:
            syllables = (
                dice.choice(_ONSETS.split()) + dice.choice(_RHYMES.split()) for _ in range(dice.choice((1, 2, 2)))
            )
            return Name(("".join(syllables).title(),), dice.choice(self.short_families))
        middle = dice.choices(((), (dice.choice(self.given)[0] + ".",), (dice.choice(self.given),)), (14, 4, 1))[0]
        return Name((dice.choice(self.given), *middle), dice.choice(self.families))

    def unspaced_name(self, dice: random.Random, language: str) -> str:
        if language == "zh":
            return dice.choice(_CHINESE_FAMILIES) + "".join(dice.choices(_CHINESE_GIVEN, k=dice.choice((1, 2, 2))))
        return (
            dice.choice(_JAPANESE_FAMILIES.split()) + dice.choice(("", "", " ")) + dice.choice(_JAPANESE_GIVEN.split())
        )

    def title(self, dice: random.Random) -> str:
        title = dice.choice((self.listed if dice.random() < 0.45 else self.cited)["title"])
        if dice.random() < 0.03:
            return dice.choice(self.foreign_titles)
        if dice.random() < 0.25:  # two halves of titles, so that none is learnt by heart
            words, others = title.split(), dice.choice(self.listed["title"]).split()
            title = " ".join(words[: len(words) // 2 + 1] + others[len(others) // 2 :])
        if dice.random() < 0.16 and ":" not in title:
            word = dice.choice(dice.choice(self.listed["title"]).split()).strip(":,").title()[: dice.randint(3, 9)]
            ending = dice.choice(("", "", "Net", "-" + self.acronym(dice), self.acronym(dice), "2", "++"))
            word = word[:2] + dice.choice("ABCDEFGMNPRST") if dice.random() < 0.2 else word
            title = f"{word}{ending}: {title}"
        if dice.random() < 0.06:  # words that are links or names elsewhere
            words = title.split()
            word = dice.choice(
                ("Code", "Video", "Data", "Link", "Project", "Talk", "Review", "Dataset", self.acronym(dice))
            )
            words.insert(dice.choice((0, len(words), dice.randint(0, len(words)))), word)
            title = " ".join(words)
        return title + "?" * (dice.random() < 0.03)

    def acronym(self, dice: random.Random) -> str:
        if dice.random() < 0.7:
            return dice.choice(self.acronyms)
        return "".join(dice.choices("AACCCDEEFGHIIILMMNOPPRSSSTTUVW", k=dice.randint(3, 5)))


def _between_entries(page: Labelled) -> list[str]:
    taken = sorted(tag[1:] for tag in page.tags)
    edges = [0, *(edge for span in taken for edge in span), None]
    return [MARKUP.sub(" ", page.document.text[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _distinct(values: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(values))
