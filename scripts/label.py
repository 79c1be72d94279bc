"""Show, draft, store and check labels. See docs/training.md."""

import argparse
import difflib
import sys
from collections import defaultdict
from pathlib import Path

from extractor.nlp.annotation import annotation_of
from extractor.nlp.model import load_model
from extractor.nlp.page import page_of
from extractor.nlp.scheme import DATE
from extractor.nlp.tokens import tokenize
from extractor.pipeline import annotated
from extractor.read.content import read_bytes
from extractor.values.language import detect_language
from training import manifest
from training.labels import KEY_OF, WRITTEN, Labelled, Tag, inline_page, read_settings, split_pages, tagged, untagged


def _printed(page: Labelled) -> str:
    settings = " ".join([page.whose or "unknown", *sorted(page.layers)])
    return f"======== {settings} @{page.name}\n{tagged(page.document.text, page.tags)}"


def show(args: argparse.Namespace) -> None:
    source = next((source for source in manifest.read_manifest() if source.page == args.page), None)
    if source is None:
        raise manifest.DataError(f"{args.page} is not in the manifest")
    print(_printed(manifest.load(source, manifest.read_labels()[args.page], args.data / args.page)))


def draft(args: argparse.Namespace) -> None:
    document = read_bytes(args.file.read_bytes())
    doc = annotated(document, load_model())
    annotation, tokens = annotation_of(doc), page_of(doc).tokens
    keys, statements = {}, defaultdict(list)
    heads = [
        n
        for n, m in enumerate(annotation.mentions)
        if m.kind in ("role", "degree", "title") or m.traits.get("lone_job", 0) > 0.5
    ]
    for number, head in enumerate(heads, 1):
        statements[head].append(f"{number}{'*' * (annotation.mentions[head].traits.get('current', 0) > 0.5)}")
        for link in annotation.links:
            if link.anchor == head and link.chance > 0.5:
                statements[link.piece].append(str(number))
                keys[link.piece] = "y" if min(link.as_start, link.as_end) > 0.5 else "se"[link.as_end > link.as_start]
    tags = []
    for number, mention in enumerate(annotation.mentions):
        key = (
            keys.get(number)
            if mention.kind == DATE
            else (KEY_OF | {"name_part": "n", "year_heading": "YR"})[mention.kind]
        )
        tags += [Tag(key + ",".join(statements[number]), *tokens.span(mention.first, mention.stop))] if key else []
    print(_printed(Labelled(str(args.file), document, tags, max(annotation.whose, key=annotation.whose.get))))


def moved(tags: list[Tag], old: str, new: str) -> list[Tag]:
    """A tag whose first or last word is gone is an error."""
    before, after = tokenize(old), tokenize(new)
    blocks = difflib.SequenceMatcher(None, before.words, after.words, autojunk=False).get_matching_blocks()
    twin = {ours + step: theirs + step for ours, theirs, size in blocks for step in range(size)}
    found = []
    for tag in tags:
        first, stop = before.covering(tag.start, tag.end)
        if first not in twin or stop - 1 not in twin:
            raise manifest.DataError(f"the page no longer holds {old[tag.start : tag.end]!r}")
        found.append(Tag(tag.label, *after.span(twin[first], twin[stop - 1] + 1)))
    return found


def save(args: argparse.Namespace) -> None:
    sources, labels = {source.page: source for source in manifest.read_manifest()}, manifest.read_labels()
    for settings, inline in split_pages(args.file.read_text("utf-8")):
        settings, _, name = settings.partition("@")
        file = Path(name) if Path(name).is_file() else args.data / name
        name, document = file.resolve().relative_to(args.data.resolve()).as_posix(), read_bytes(file.read_bytes())
        if args.origin:
            site, language = args.origin[0].partition("/")[0].lower(), detect_language(document.text) or "en"
            sources[name] = manifest.Source(name, *args.origin, "", site, args.kind, language)
        elif name not in sources:
            raise manifest.DataError(f"{name} is new; say where it is from, with --origin")
        text, tags = untagged(inline)
        sources[name] = sources[name]._replace(checksum=manifest.checksum(document))
        labels[name] = manifest.label_row(
            Labelled(name, document, moved(tags, text, document.text), *read_settings(settings))
        )
    manifest.write(sources.values(), labels)


def check(args: argparse.Namespace) -> None:
    problems = []
    for path in args.files or sorted(WRITTEN.glob("*.txt")):
        for number, (settings, inline) in enumerate(split_pages(path.read_text("utf-8")), 1):
            page = inline_page("", inline, settings)
            used = {piece[1:3] for statement in page.statements() for piece in statement.pieces}
            loose = [tag for tag in page.tags if any(map(str.isdigit, tag.label)) and tag[1:] not in used]
            problems += [
                f"{path}, page {number}: {tag.label} belongs to no role, degree, organization or title" for tag in loose
            ]
            problems += [f"{path}, page {number}: a broken tag"] * ("{" in page.document.text)
    if problems:
        raise manifest.DataError("\n".join(problems))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)

    def command(run, summary: str, **arguments) -> argparse.ArgumentParser:
        own = commands.add_parser(run.__name__, help=summary)
        own.set_defaults(run=run)
        for name, kind in arguments.items():
            own.add_argument(name, type=kind)
        return own

    command(show, "print a labelled page with its tags inline", data=Path, page=str)
    command(draft, "print any page with the model's tags inline", file=Path)
    saving = command(save, "store the inline tags of real pages as offsets", data=Path, file=Path)
    saving.add_argument("--origin", nargs=3, metavar=("REPOSITORY", "COMMIT", "PATH"))
    saving.add_argument("--kind", default="homepage")
    command(check, "find slips in the tags of invented pages").add_argument("files", type=Path, nargs="*")
    args = parser.parse_args()
    try:
        args.run(args)
    except (manifest.DataError, OSError, ValueError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
