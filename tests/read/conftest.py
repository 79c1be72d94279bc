import io
import zipfile

import pytest

from extractor.read.items import iter_items


@pytest.fixture(scope="session")
def zipped():
    def pack(files, method=zipfile.ZIP_DEFLATED):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", method) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return packed.getvalue()

    return pack


class Pipe(io.BytesIO):
    def seekable(self):
        return False


@pytest.fixture(scope="session")
def items():
    return lambda data, name="in", piped=False, **options: list(
        iter_items((Pipe if piped else io.BytesIO)(data), name, **options)
    )


@pytest.fixture(scope="session")
def marked():
    return lambda document, kind: [document.text[mark.start : mark.end] for mark in document.marks if mark.kind == kind]
