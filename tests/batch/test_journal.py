import json
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor import Profile, Source, UsageError
from extractor.batch.earlier import Earlier
from extractor.batch.journal import Journal
from extractor.ledger import Ledger
from extractor.write.jsonl import record_line


def resumed(path):
    with closing(Journal(path, {}, resume=True)) as journal:
        journal.finish()
    with closing(Ledger()) as ids:
        Earlier(path, ids).close()
        return set(ids)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(names=st.lists(st.text(), max_size=4, unique=True), cut=st.floats(0, 1), zeros=st.integers(0, 2))
def test_a_file_cut_anywhere_keeps_its_whole_lines(tmp_path_factory, names, cut, zeros):
    whole = "".join(record_line(Profile(source=Source(id=name))) for name in names).encode()
    left = whole[: round(cut * len(whole))]
    path = tmp_path_factory.mktemp("journal") / "out.jsonl"
    path.write_bytes(left + b"\0" * zeros)
    assert resumed(path) == set(names[: left.count(b"\n")])
    assert path.read_bytes() == left[: left.rfind(b"\n") + 1]


def test_records_that_another_tool_rewrote_still_count(tmp_path):
    path = tmp_path / "out.jsonl"
    path.write_text(json.dumps(Profile(source=Source(id="a")).model_dump(), sort_keys=True) + "\n\n")
    assert resumed(path) == {"a"}


@pytest.mark.parametrize("content", ["notes", "notes\n", '{"text": "a page"}\n', "[1]\n", '{"schema_version":1,"so\n'])
def test_other_files_are_left_alone(tmp_path, content):
    path = tmp_path / "out.jsonl"
    path.write_text(content)
    with pytest.raises(UsageError, match="line 1 is not one of our records"):
        resumed(path)
    assert path.read_text() == content
