"""Speed on one core, and start-up."""

import statistics
import sys
import time
from collections.abc import Iterator

from benchmark_tools import COMMAND, Result, Setup, run
from extractor import extract
from extractor.batch.lean import UNUSED_GIANTS
from extractor.page import WARM_UP_PAGE
from extractor.write.jsonl import record_line

ROUND = 16  # pages; short turns, since a shared machine changes speed from second to second
REPEATS = 5
# Where PyTorch happens to be installed, spaCy imports it, which would flatter us.
IMPORT_SPACY = f"import sys; sys.modules.update(dict.fromkeys({UNUSED_GIANTS})); import spacy"


def pages_a_second(setup: Setup) -> Iterator[Result]:
    """From a str to a line of JSON, in CPU time. The two take turns, so that both meet the same conditions."""
    import spacy

    try:
        stock = spacy.load(setup.stock, enable=["ner"])
    except OSError:
        yield Result(f"cannot load {setup.stock}: give its folder with --stock", "a baseline", False)
        return
    stock(WARM_UP_PAGE)
    extract(WARM_UP_PAGE)
    for name, paths in (("pages/flat", setup.flat_pages()), ("homepages", setup.homepages())):
        texts = [path.read_text("utf-8", "replace") for path in paths]
        stock.max_length = max(stock.max_length, *map(len, texts))
        ours = theirs = 0.0
        for first in range(0, len(texts), ROUND):
            started = time.process_time()
            for text in texts[first : first + ROUND]:
                record_line(extract(text))
            between = time.process_time()
            list(stock.pipe(texts[first : first + ROUND], batch_size=8))
            ours, theirs = ours + between - started, theirs + time.process_time() - between
        yield Result(
            f"{name}, {len(texts):,} pages of {statistics.mean(map(len, texts)):,.0f} characters on average: "
            f"{len(texts) / ours:.1f} pages/s, stock NER {len(texts) / theirs:.1f}: {theirs / ours:.1f} times",
            "6 times or more",
            theirs / ours >= 6,
        )


def start_up(setup: Setup) -> Iterator[Result]:
    pages = sorted(setup.homepages(), key=lambda path: path.stat().st_size)
    calls = [(*COMMAND, pages[len(pages) // 2]), (sys.executable, "-c", IMPORT_SPACY), (*COMMAND, "--help")]
    rounds = [[run(call).require_success().seconds for call in calls] for _ in range(REPEATS)]
    page, spacy, help_ = (statistics.median(seconds) for seconds in zip(*rounds, strict=True))
    yield Result(
        f"one page of median size {page:.2f} s, import spacy {spacy:.2f} s: {page / spacy:.2f} times",
        "2 times at most",
        page <= 2 * spacy,
    )
    imports = run([sys.executable, "-X", "importtime", *COMMAND[1:], "--help"]).require_success().messages
    light = "spacy" not in imports.split()
    yield Result(f"--help {help_:.2f} s", "imports no spaCy", light)
