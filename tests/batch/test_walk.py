import os
from pathlib import Path

import pytest

from extractor.batch.walk import walk


@pytest.fixture(autouse=True)
def scrape(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("s/b.txt", "s/a/z.txt", "s/B.txt", "s/c/d/e.txt"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).touch()


FILES = ["s/B.txt", "s/a/z.txt", "s/b.txt", "s/c/d/e.txt"]


def read(*roots):
    return [found.name for found in walk(roots) if not found.skipped]


def test_paths_are_joined_to_the_name_given_in_a_stable_order():
    assert read("s") == read("s/") == FILES
    assert read("./s") == [f"./{name}" for name in FILES]


def test_a_file_named_twice_is_read_once():
    assert read("s/b.txt", "s", "./s", "s/a/z.txt") == ["s/b.txt", "s/B.txt", "s/a/z.txt", "s/c/d/e.txt"]


def test_link_loops_end():
    Path("s/c/d/up").symlink_to("../..")
    Path("s/c/self").symlink_to("self")
    assert read("s") == [*FILES, "s/c/self"]
    assert [found.name for found in walk(["s"]) if found.error] == ["s/c/self"]


def test_hidden_files_and_pipes_are_passed_over_unless_named():
    Path("s/.git").mkdir()
    Path("s/.git/config").touch()
    os.mkfifo("s/pipe")
    assert [found.name for found in walk(["s"]) if found.skipped] == ["s/.git", "s/pipe"]
    assert read("s/.git", "s/pipe") == ["s/.git/config", "s/pipe"]


def test_a_name_in_another_encoding_can_be_written_down():
    Path(os.fsdecode(b"s/a/caf\xe9.txt")).touch()
    assert read("s/a") == ["s/a/caf\\xe9.txt", "s/a/z.txt"]


def test_an_empty_name_is_not_the_working_folder():
    assert [type(found.error) for found in walk([""])] == [FileNotFoundError]


def test_the_folder_that_a_browser_saved_with_a_page_is_passed_over():
    Path("s/a/Page_files").mkdir()
    Path("s/a/Page_files/frame.html").touch()
    assert read("s/a") == ["s/a/Page_files/frame.html", "s/a/z.txt"]
    Path("s/a/Page.html").touch()
    assert read("s/a") == ["s/a/Page.html", "s/a/z.txt"]
