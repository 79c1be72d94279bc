import itertools
from pathlib import Path

import psutil
import pytest

from extractor import ExtractorError, InputError, extract_many
from extractor.batch import worker
from extractor.batch.run import PAGES_A_SLOT


def test_records_keep_their_order_and_come_from_single_threaded_workers(workshop):
    def texts():
        yield "wait gate"
        yield "wait open"
        workshop.until(lambda: Path("gate.waiting").exists() and Path("open.waiting").exists())
        Path("open").touch()
        yield "worker"
        Path("gate").touch()

    first, second, third = extract_many(texts=texts(), jobs=2)
    assert [(p.source.id, p.text) for p in (first, second)] == [("-:1", "wait gate"), ("-:2", "wait open")]
    assert third.person.name.split()[1] == "1"


def test_an_endless_input_is_read_lazily_and_stopping_ends_the_workers(workshop):
    numbers = itertools.count()
    profiles = extract_many(texts=("worker" for _ in numbers), jobs=1)
    assert next(numbers) == 0
    process = psutil.Process(int(next(profiles).person.name.split()[0]))
    assert next(numbers) <= PAGES_A_SLOT + 1
    profiles.close()
    assert workshop.has_ended(process)


def test_the_caller_chooses_to_raise_skip_or_collect(workshop):
    texts = {"good": "a", "bad": "raise", "absent": None, "last": "b"}
    profiles = extract_many(texts=texts, jobs=1)
    assert next(profiles).source.id == "good"
    with pytest.raises(ExtractorError, match=r"^bad: unexpected ValueError"):
        next(profiles)
    assert [p.source.id for p in extract_many(texts=texts, jobs=1, on_error="skip")] == ["good", "last"]
    failures = []
    assert len(list(extract_many(texts=texts, jobs=1, on_error=failures.append))) == 2
    assert [(f.id, type(f.error)) for f in failures] == [("bad", ExtractorError), ("absent", InputError)]


def test_workers_are_renewed(workshop, monkeypatch):
    monkeypatch.setattr(worker, "PAGES_A_LIFE", 2)
    first, second, third = (p.person.name for p in extract_many(texts=["worker"] * 3, jobs=1))
    assert first == second != third


def test_a_worker_that_cannot_start_ends_the_run_even_when_skipping(workshop, monkeypatch):
    Path("sitecustomize.py").write_text("import os; os._exit(7)")
    monkeypatch.syspath_prepend(workshop.folder)
    with pytest.raises(ExtractorError, match="cannot start a worker process: it ended with status 7"):
        list(extract_many(texts=["a"], on_error="skip"))


def test_a_script_needs_no_main_guard_under_spawn_and_may_abandon_its_run(workshop):
    Path("script.py").write_text(
        "import multiprocessing\n"
        "multiprocessing.set_start_method('spawn')\n"
        "from extractor import extract_many\n"
        "print('once')\n"
        "profiles = extract_many(texts=['a', 'hang', 'b'], jobs=1)\n"
        "print(next(profiles).text)\n"
    )
    done = workshop.finish(workshop.spawn("script.py"))
    assert (done.returncode, done.stdout, done.stderr) == (0, "once\na\n", "")


def test_a_notebook_can_run_many(workshop):
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    source = "from extractor import extract_many\n[p.text for p in extract_many(texts=['a', 'crash'], on_error='skip')]"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    nbclient.execute(notebook)
    assert notebook.cells[0].outputs[-1].data["text/plain"] == "['a']"
