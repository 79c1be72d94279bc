"""The command."""

import sys
from pathlib import Path


def main() -> None:
    from extractor.api import extract_bytes, extract_file

    failed = False
    for name in sys.argv[1:] or ["-"]:
        for path in sorted(p for p in Path(name).rglob("*") if p.is_file()) if Path(name).is_dir() else [name]:
            try:
                profile = extract_bytes(sys.stdin.buffer.read()) if path == "-" else extract_file(path)
                profile.text = None
                print(profile.model_dump_json())
            except Exception as error:
                failed = True
                print(f"{path}: {error!r}", file=sys.stderr)
    sys.exit(failed)
