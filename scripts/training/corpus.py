"""All the material of a training run, and the stream of varied pages that is drawn from it."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from extractor.values.language import detect_language
from training import manifest
from training.augment import Outline, Swapper, reformed, under_its_title, without_unread
from training.career import generate as careers
from training.labels import ALL_LAYERS, WRITTEN, Labelled, inline_page, split_pages
from training.manifest import DataError, Source
from training.mentions import completed
from training.organizations import organizations
from training.papers import generate as papers
from training.papers.stock import Stock

# How many of a hundred pages come from each source.
SHARES = {"real": 45, "partly labelled": 6, "biographies": 8, "written": 21, "careers": 12, "papers": 8}
_USUAL_SIZES, _LONG_SIZE = (1500, 4500), 14_000  # characters
_SWAPPED_PAGES, _SWAPPED_PIECES, _TITLED_PAGES = 0.6, 0.4, 0.12


@dataclass
class Real:
    source: Source
    page: Labelled


def real_pages(folders: Sequence[Path], skip_missing: bool = False) -> list[Real]:
    labels, found = manifest.read_labels(), []
    for source in manifest.read_manifest():
        if file := manifest.find_file(source, folders):
            found.append(Real(source, completed(without_unread(manifest.load(source, labels[source.page], file)))))
        elif not skip_missing:
            raise DataError(f"{source.page} is in no data folder; use --fetch, and --public if it cannot be fetched")
    return found


def written_pages() -> list[Labelled]:
    return [
        completed(inline_page(f"{path.stem}-{number}", text, settings))
        for path in sorted(WRITTEN.glob("*.txt"))
        for number, (settings, text) in enumerate(split_pages(path.read_text("utf-8")))
    ]


def _values(pages: Sequence[tuple[Labelled, str]], data: Path, dice: random.Random) -> dict[str, dict[str, list[str]]]:
    """By language and kind: the pages' pieces, the commoner more often, and the registry's names and places."""
    found = defaultdict(lambda: defaultdict(list))
    for page, language in pages:
        for statement in page.statements():
            for kind, start, end, _ in statement.pieces if "?" not in statement.flags else ():
                if not re.search("[{}]", value := " ".join(page.document.text[start:end].split())) and value:
                    found[language][kind].append(value)
    for kinds in found.values():
        kinds.update({kind: values[::3] + sorted(set(values)) for kind, values in kinds.items()})
    for organization in dice.sample(organizations(data), min(9000, len(organizations(data)))):
        if {"education", "company", "facility", "healthcare"} & set(organization.types):
            for name, language in organization.names.items():
                name = name.split(" (")[0]
                found[language if language in found and max(name) > "z" else "en"]["organization"].append(name)
            if "company" in organization.types:  # people call a company by its first word
                found["en"]["organization"] += [next(iter(organization.names)).split()[0].rstrip(",")] * 2
            found["en"]["organization"] += organization.acronyms[:1]
            found["en"]["place"].append(
                dice.choice([f"{organization.city}, {organization.country}", organization.country])
            )
    found["en"] = {kind: [value for value in values if max(value) < "\u0370"] for kind, values in found["en"].items()}
    found["en"]["role"] += [careers.invented_role(found["en"], dice) for _ in range(len(found["en"]["role"]) // 4)]
    found["en"]["organization"] += [
        careers.invented_firm(found["en"], dice) for _ in range(len(found["en"]["organization"]) // 40)
    ]
    return found


def _weight(real: Real) -> float:
    """A long page is shown in parts, so more often; and so is a page of a kind or language that is rare."""
    page, source = real.page, real.source
    if page.whose == "none":
        return 0.9
    size = min(len(page.document.text) / 3000, 5) ** 0.6
    is_rare = source.language != "en" or source.kind == "hub"
    is_plentiful = source.kind == "scrape" or source.page.startswith("pages/webkb")
    return max(size, 0.6) * (1.6 if is_rare else 0.65 if is_plentiful else 1)


def _written_weight(page: Labelled) -> float:
    """Those that are labelled in full were written to show what real pages seldom do, the layouts of hubs above all."""
    if page.layers != ALL_LAYERS:
        return 1
    return 7 if page.name.startswith(("hubs", "hard")) else 3


class Material:
    def __init__(self, real: Sequence[Real], written: Sequence[Labelled], data: Path, seed: int) -> None:
        pages = [(each.page, each.source.language) for each in real]
        invented = [(page, detect_language(page.document.text) or "en") for page in written]
        self._values = _values(pages + invented, data, random.Random(seed))
        self._stock = Stock(data, [page for page, _ in pages if "papers" in page.layers and page.whose != "none"])
        self._swapper = Swapper(self._values, (self._stock.given, self._stock.families))
        self._sources = defaultdict(list)  # each page's outline and language, and its weight
        for each in real:
            outline, language = Outline(each.page), each.source.language
            self._sources["real" if "papers" in each.page.layers else "partly labelled"].append(
                (outline, language, _weight(each))
            )
            self._sources["biographies"] += [(outline, language, 1)] * bool(outline.prose)
        self._sources["written"] = [(Outline(page), language, _written_weight(page)) for page, language in invented]

    def pages(self, dice: random.Random) -> Iterator[Labelled]:
        makers: dict[str, Callable[[], Labelled]] = {
            "careers": lambda: completed(inline_page("generated", *careers.generated_page(self._values["en"], dice))),
            "papers": lambda: papers.generated_page(self._stock, dice),
        }
        shares = {source: share for source, share in SHARES.items() if source in makers or self._sources[source]}
        queues: dict[str, list] = defaultdict(list)
        while True:
            source = dice.choices(list(shares), list(shares.values()))[0]
            if source in makers:
                yield reformed(makers[source](), dice)
                continue
            while not queues[source]:
                queues[source] = [
                    page for *page, weight in self._sources[source] for _ in range(int(weight + dice.random()))
                ]
                dice.shuffle(queues[source])
            outline, language = queues[source].pop()
            size = _LONG_SIZE if dice.random() < 0.05 else dice.randint(*_USUAL_SIZES)
            page = (
                outline.biography(dice)
                if source == "biographies"
                else outline.shortened(size // (1 + (source == "partly labelled")), dice)
            )
            if page.document.title and page.whose != "unnamed" and dice.random() < _TITLED_PAGES:
                page = under_its_title(page)
            if dice.random() < _SWAPPED_PAGES:
                page = self._swapper.swapped(page, language, _SWAPPED_PIECES, dice)
            yield reformed(page, dice)
