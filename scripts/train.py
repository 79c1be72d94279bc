"""Retrain the model, confidence included. See docs/training.md."""

import argparse
import gc
import hashlib
import os
import subprocess
import sys
import time
import zlib
from dataclasses import asdict, replace
from pathlib import Path

# Read when the libraries load. Each job has one thread, and keeps the kernel of every shape that it has met.
os.environ |= dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
os.environ |= dict.fromkeys(("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"), "8192")

from extractor.nlp.lexicon import MODELS
from extractor.nlp.model import SHIPPED, Model, fingerprint, load_model
from training import corpus, manifest
from training.calibrate import calibrate
from training.fit import Settings, fit
from training.labels import ALL_LAYERS, WRITTEN


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+", help="folders of pages; the first holds training/ too")
    parser.add_argument("--fetch", action="store_true", help="first copy missing pages from their repositories")
    parser.add_argument("--public", action="store_true", help="go on without the pages that are missing")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--tokens", type=int, default=Settings.tokens)
    parser.add_argument("--width", type=int, default=Settings.width)
    parser.add_argument("--share", type=float, default=1.0, help="of the fully labelled sites, for a learning curve")
    parser.add_argument("--half-precision", action="store_true", help="quicker on a processor that has bfloat16")
    parser.add_argument("--vectors", type=Path, help="spaCy's en_core_web_lg, to rebuild the word tables first")
    parser.add_argument("--from", dest="start", type=Path, help="a model to go on from, at a lower rate")
    parser.add_argument("--output", type=Path, default=SHIPPED)
    args = parser.parse_args()
    if not (args.data[0] / "training").is_dir():
        parser.error(f"{args.data[0]} has no folder training/")
    return args


def fetch_missing(folders: list[Path]) -> None:
    for source in manifest.read_manifest():
        if source.commit and "#" not in source.path and not manifest.find_file(source, folders):
            try:
                manifest.fetch(source, folders[-1])
            except subprocess.CalledProcessError:
                print(f"{source.page}: could not be fetched from {source.repository}", file=sys.stderr)


def train(args: argparse.Namespace) -> Model:
    real = corpus.real_pages(args.data, skip_missing=args.public)
    held_out = [each.page for each in real if each.source.is_held_out and "career" in each.page.layers]
    shown = [
        each
        for each in real
        if not each.source.is_held_out
        and (each.page.layers != ALL_LAYERS or zlib.crc32(each.source.site[::-1].encode()) % 100 < 100 * args.share)
    ]
    written = corpus.written_pages()
    material = corpus.Material(shown, written, args.data[0], args.seed)
    gc.freeze()  # or each collection walks all the material
    settings = Settings(width=args.width, tokens=args.tokens, jobs=args.jobs, half_precision=args.half_precision)
    start = load_model(args.start) if args.start else None
    if start:
        settings = replace(settings, width=start.card["width"], learning_rate=settings.learning_rate / 8)
    files = [manifest.MANIFEST, manifest.LABELS, *sorted(WRITTEN.glob("*.txt"))]
    data = {
        "checksum": hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16],
        **{"real_pages": len(shown), "held_out_pages": len(real) - len(shown), "invented_pages": len(written)},
    }
    card = asdict(settings) | {"seed": args.seed, "data": data, "features": fingerprint()}
    card["from"] = start and {key: value for key, value in start.card.items() if key != "confidence"}
    model = Model(fit(material.pages, settings, args.seed, start and start.weights), card)
    model.card["confidence"] = calibrate(model, [page for page in held_out if page.whose != "none"], args.seed)
    return model


def main() -> None:
    args, began = arguments(), time.monotonic()
    if args.fetch:
        fetch_missing(args.data)
    if args.vectors:
        from training.lexicon import build_lexicon
        from training.usage import build_usage

        build_lexicon(args.data[0], MODELS, args.vectors)
        build_usage(args.data[0], MODELS, args.vectors)
    try:
        train(args).save(args.output)
    except manifest.DataError as error:
        sys.exit(str(error))
    print(f"Wrote {args.output} after {(time.monotonic() - began) / 60:.0f} minutes.")


if __name__ == "__main__":
    main()
