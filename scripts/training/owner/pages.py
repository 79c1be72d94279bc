"""The pages that the owner model learns from: labelled ones, and variations on them."""

import json
import random
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from extractor.document import Document
from extractor.fields.person.words import read_word
from extractor.read.content import read_bytes
from extractor.read.text import read_text
from extractor.records import SectionKind
from extractor.segment.sections import find_sections
from extractor.values.names import fold_name, is_cjk_name, name_words, split_name
from training.owner.words import listed_names

# A page's path below the data's folder, and the offsets of its owner's name, if it has one. Model-labelled.
LABELS = Path(__file__).parents[1] / "labels" / "owners.tsv"
FORMS = ("page.txt", "page.html", "page.pdf", "markdown.md", "wrapped.txt", "soup.txt", "flat.txt")
FRAMES = (
    "Hello! My name is NAME. TEXT",
    "Home Research Teaching Hi, I'm NAME. TEXT",
    "Welcome to the homepage of NAME\n\nTEXT",
    "Welcome to NAME's page TEXT",
    "Inicio\nPágina de NAME\n\nTEXT",
    "Bonjour, je m'appelle NAME. TEXT",
    "About\n\nTEXT\n\n© 2021 NAME\n",
    "TEXT Copyright 2018 NAME. All rights reserved.",
    "Home News Contact NAME TEXT",
    "Prof. NAME TEXT",
    "Assoc. Prof. NAME B.Sc., Ph.D. TEXT",
    "NAME Reader in Ecology TEXT",
)
HEADS = (
    "Curriculum Vitae\n\nNAME\nOTHER Hall",
    "CURRICULUM VITAE\nCAPITALS",
    "CV | NAME, PhD\t\tJune 2023",
    "Updated March 2022\n\nPERSONAL DATA\nName: NAME\nCitizenship: Canadian",
    "NAME\t\tOTHER, Italy\nOTHER Street 5",
    "NAME\nOTHER University",
    "Skip to content\nhome\nresearch\ncv\nSTACKED\nOTHER Institute",
    "STACKED\nDoctoral Researcher",
    "Home\nPapers\n\nNAME (he/him)",
    "Menu\nHello, I'm\nNAME",
    "NAME | Homepage\nSearch",
    "Home\nResearch\nTeaching",
    "Research\n\nI am a postdoc, advised by Prof. OTHER OTHER.",
)
GIVEN_CHARACTERS = "伟芳敏静强磊军洋勇艳杰涛明超霞平刚辉鹏华飞鑫波斌宇浩凯健俊帆晨阳婷雪慧文志晓子思嘉一海建国"


class Example(NamedTuple):
    """All variations on a page share its `page`, so that they fall in the same fold."""

    page: str
    form: str
    document: Document
    names: list[str]
    weight: float = 1.0


def _read(path: Path) -> Document:
    return read_bytes(path.read_bytes(), max_bytes=10**8, max_chars=10**7)


def _corpus(data: Path) -> Iterator[Example]:
    for folder in sorted((data / "corpus" / "train").iterdir()):
        if not folder.name.startswith("orcid"):
            name = json.loads((folder / "labels.json").read_text("utf-8"))["name"]
            forms = [form for form in FORMS if (folder / form).exists()]
            for form in forms:
                names = [name] if isinstance(name, str) else name or []
                yield Example(folder.name, form, _read(folder / form), names, 1.5 / len(forms) ** 0.6)


def _labelled(data: Path) -> Iterator[Example]:
    for line in LABELS.read_text().splitlines():
        path, *offsets = line.split("\t")
        text = (data / path).read_bytes().decode("utf-8", "replace")
        names = [text[int(offsets[0]) : int(offsets[1])]] if offsets else []
        yield Example(path, "extra", _read(data / path), names)


def _biographies(example: Example, random_: random.Random) -> Iterator[Example]:
    """Stretches of a page's prose, which name the owner in full, in part or not at all."""
    text, name = example.document.text, example.names[0]
    given, family = split_name(name)
    if not given or not family or is_cjk_name(name):
        return
    subject = rf"(?:Dr\. |Prof\. |Professor )?(?:{re.escape(name)}|{re.escape(family)})|He|She|I"
    starts = [match.start() for match in re.finditer(rf"(?<=\s)(?:{subject}) (?:is|was|am|has|have|[a-z]+ed)\b", text)]
    for start in random_.sample(starts, min(2, len(starts))):
        stretch = " ".join(text[start : start + random_.randint(600, 2500)].split()).rpartition(". ")[0] + "."
        full = re.search(rf"{re.escape(given.split()[0])} (?:[A-Z][\w.]* )?{re.escape(family)}", stretch)
        part = re.search(rf"(?:Dr|Prof|Professor)\.? ({re.escape(family)})\b", stretch)
        named = any(word in stretch for word in name.split() if len(word) > 2 or word == family)
        if len(stretch) > 300 and (full or part or not named):
            names = [full[0]] if full else [part[1]] if part else []
            yield Example(example.page, "variation", read_text(stretch), names, 0.4)


def _named_in_passing(example: Example, random_: random.Random) -> Iterator[Example]:
    """A biography that never gives the full name, and may give part of it only after some sentences."""
    given, family = split_name(example.names[0])
    if not given or not family or len(given := given.split()[0]) < 3:
        return
    new_given, new_family = _invented_name(random_)
    title, name = random_.choice([("", new_family), ("", new_given), ("Dr. ", new_family), ("Prof. ", new_family)])
    mention = (
        rf"(?:(?:Dr|Prof|Professor)\.? )?\b(?:{re.escape(example.names[0])}|{re.escape(family)}|{re.escape(given)})\b"
    )
    parts = re.split(rf"{mention}|\b(?:He|She)\b", example.document.text)
    if len(parts) > 3:
        chosen = random_.sample(range(1, len(parts)), random_.choice((1, 2, 3)))
        text = "".join(
            (title + name if index in chosen else "He" * bool(index)) + part for index, part in enumerate(parts)
        )
        yield Example(example.page, "variation", read_text(text), [name], 0.2)


def _in_ideographs(example: Example, random_: random.Random) -> Iterator[Example]:
    """The page with an owner whose name is written in Chinese or Japanese."""
    given = "".join(random_.choices(GIVEN_CHARACTERS, k=random_.choice((1, 2, 2))))
    if random_.random() < 0.6:
        name = random_.choice(sorted(name_words("families"))) + given
    else:
        name = random_.choice(sorted(name_words("japanese_families"))) + random_.choice(("", " ", " ")) + given
    spellings = "|".join(map(re.escape, sorted(example.names, key=len, reverse=True)))
    text = example.document.text
    # Lists of papers keep the name in Latin letters.
    papers = next((r.start for r in find_sections(example.document) if r.kind is SectionKind.PUBLICATIONS), len(text))
    text = re.sub(spellings, name, text[:papers], flags=re.IGNORECASE) + text[papers:]
    text = text if random_.random() < 0.7 else " ".join(text.split())
    if 0 <= text.find(name) < 600:
        yield Example(example.page, "variation", read_text(text), [name], 0.3)


@cache
def _names_by_locale() -> list[tuple[list[str], list[str]]]:
    return list(zip(listed_names("first"), listed_names("last"), strict=True))


@cache
def _everyday_names() -> list[list[str]]:
    """Given and family names that are also everyday words."""
    listed = [sorted({name for names in listed_names(kind) for name in names}) for kind in ("first", "last")]
    return [[name for name in names if read_word(name).kind == "X"] for names in listed]


def _invented_name(random_: random.Random) -> list[str]:
    """A given and a family name. Half are spliced from two, because most real names are in no list."""
    parts = []
    for names, everyday in zip(random_.choice(_names_by_locale()), _everyday_names(), strict=True):
        if random_.random() < 0.12:
            parts.append(random_.choice(everyday))
            continue
        name, other = random_.choices(names, k=2)
        parts.append(name if random_.random() < 0.5 else name[:4] + other[-4:].lower())
    return parts


def _introduced(example: Example, random_: random.Random) -> Example:
    """Prose that names nobody, with a line that does."""
    name = " ".join(_invented_name(random_))
    frame = random_.choice(FRAMES).replace("NAME", name)
    return example._replace(document=read_text(frame.replace("TEXT", example.document.text)), names=[name])


def _renamed(example: Example, random_: random.Random) -> Iterator[Example]:
    """The page with an owner from elsewhere, whose name may be longer; sometimes without its line breaks."""
    given, family = split_name(example.names[0])
    if not given or not family or not (given + family).isascii() or len(given := given.split()[0]) < 3:
        return
    (new_given, new_family), others = _invented_name(random_), _invented_name(random_)
    longer = random_.choice(
        [""] * 8 + [f"{others[0]} ", f"{others[1]} ", f"{others[0]} de {others[1]} ", "de ", "Van "]
    )
    swaps = {given: new_given, family: longer + new_family}
    swaps |= {old.upper(): new.upper() for old, new in swaps.items()}
    swaps |= {old.lower(): fold_name(new) for old, new in ((given, new_given), (family, new_family)) if len(old) > 3}
    pattern = re.compile("|".join(rf"{re.escape(old)}(?![a-z]{{2}})" for old in swaps))
    text, *names = (pattern.sub(lambda old: swaps[old[0]], part) for part in (example.document.text, *example.names))
    if random_.random() < 0.5:
        chair = " ".join(_invented_name(random_)[random_.randrange(2) :])
        text = re.sub(rf"({re.escape(names[0])}\s+)(?:Associate |Assistant )?Professor", rf"\1{chair} Professor", text)
    text = text if random_.random() < 0.5 else " ".join(text.split())
    yield Example(example.page, "variation", read_text(text), names, 0.4)


def _with_new_head(example: Example, random_: random.Random) -> Iterator[Example]:
    """The page without its owner's name, under a head that gives another name or none."""
    text = example.document.text
    regions = [region for region in find_sections(example.document) if region.start < region.body]
    words = [re.escape(word) for name in example.names for word in re.findall(r"\w{2,}", name)]
    if not regions or (not text.isascii() and any(map(is_cjk_name, text[:300].split()))):
        return
    given, family = _invented_name(random_)
    name, head = f"{given} {family}", random_.choice(HEADS)
    named = any(slot in head for slot in ("NAME", "CAPITALS", "STACKED"))
    head = re.sub("OTHER", lambda _: _invented_name(random_)[1], head)
    head = head.replace("NAME", name).replace("CAPITALS", name.upper()).replace("STACKED", f"{given}\n{family}")
    owner = re.compile(rf"\b(?:{'|'.join(words)})\b", re.IGNORECASE)
    lines = [line for line in text[regions[0].start :].split("\n") if not owner.search(line)]
    yield Example(example.page, "variation", read_text("\n".join([head, "", *lines])), [name] * named, 0.3)


def examples(data: Path, seed: int) -> Iterator[Example]:
    random_ = random.Random(seed)
    for example in [*_corpus(data), *_labelled(data)]:
        yield example
        if example.names and example.form in ("page.txt", "extra"):
            for _ in range(2 * example.page.startswith("bio")):
                yield from _named_in_passing(example, random_)
            for prose in _biographies(example, random_):
                yield prose
                if prose.names and random_.random() < 0.3:
                    yield from _named_in_passing(prose, random_)
                if not prose.names and random_.random() < 0.6:
                    yield _introduced(prose, random_)
            for _ in range(3 if example.document.text.count("\n") > 10 else 1):
                yield from _renamed(example, random_)
            if example.document.text.count("\n") > 10:
                yield from _in_ideographs(example, random_)
                for _ in range(3):
                    yield from _with_new_head(example, random_)
