import json
import os
import pty
import resource
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

OUT = Path("out.jsonl")
ERRORS = Path("out.jsonl.errors.jsonl")


def test_a_bad_page_costs_only_itself(workshop):
    names = workshop.pages("a", "raise", "print", "hang", "crash", "b", "exit", "crash-once marker", "c")
    done = workshop.run("pages", "missing.txt", "-o", OUT, "--timeout", "2", "--jobs", "2")
    assert done.returncode == 1
    assert workshop.ids(OUT) == [names[n] for n in (0, 2, 5, 7, 8)]
    errors = [json.loads(line) for line in ERRORS.read_text().splitlines()]
    assert [(error["id"], error["error"], error["message"].partition(": ")[2]) for error in errors] == [
        (names[1], "ExtractorError", "unexpected ValueError: a fault in two lines"),
        (names[3], "LimitError", "took longer than the limit of 2 s a page (--timeout raises it)"),
        (names[4], "ExtractorError", f"its worker process died ({signal.strsignal(signal.SIGKILL)})"),
        (names[6], "ExtractorError", "its worker process ended with status 3"),
        ("missing.txt", "InputError", "No such file or directory"),
    ]
    assert all(f"extractor: {error['message']}\n" in done.stderr for error in errors)
    assert "5 pages done, 0 skipped, 5 failed" in done.stderr.splitlines()[-1]


def test_a_lone_page_is_timed_too(workshop):
    [name] = workshop.pages("hang")
    done = workshop.run(name, "--timeout", "0.5")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(f"extractor: {name}: took longer than the limit of 0.5 s")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_run_is_resumed_with_each_page_once(workshop, stop):
    names = workshop.pages("a", "b", "wait gate", "c")
    run = workshop.start("pages", "-o", OUT, "--jobs", "1", start_new_session=True)
    worker = workshop.waiting_worker("gate")
    workshop.until(lambda: OUT.exists() and OUT.read_text().count("\n") == 2)
    os.killpg(run.pid, stop)
    run.wait()
    if stop != signal.SIGKILL:
        assert run.returncode == 130
        assert "interrupted; --resume finishes the run" in workshop.finish(run).stderr
        assert workshop.has_ended(worker)
    Path("gate").touch()
    workshop.until(lambda: workshop.has_ended(worker))
    done = workshop.run("pages", "-o", OUT, "--resume")
    assert (done.returncode, workshop.ids(OUT)) == (0, names)
    assert "2 pages done, 0 skipped, 0 failed, 2 already done" in done.stderr


def test_two_runs_cannot_share_an_output(workshop):
    workshop.pages("wait gate")
    workshop.start("pages", "-o", OUT)
    workshop.waiting_worker("gate")
    second = workshop.run("pages", "-o", OUT, "--resume")
    assert (second.returncode, second.stderr) == (2, "extractor: out.jsonl: another run is writing to it\n")


def test_a_full_disk_is_resumed_from_the_middle_of_json_lines(workshop):
    Path("in.jsonl").write_text(f'{{"text": "{"long " * 40}"}}\n' * 30)
    full = workshop.run(
        "in.jsonl", "-o", OUT, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4001,) * 2)
    )
    assert full.returncode == 1
    assert "out.jsonl: cannot write: File too large; --resume finishes the run" in full.stderr
    assert OUT.stat().st_size == 4001
    assert workshop.run("in.jsonl", "-o", OUT, "--resume").returncode == 0
    assert workshop.ids(OUT) == [f"in.jsonl:{number}" for number in range(1, 31)]


def test_resuming_tries_failed_pages_again(workshop):
    names = workshop.pages("raise", "a")
    assert workshop.run("pages", "-o", OUT, "--resume").returncode == 1
    workshop.pages("mended", "a")
    assert workshop.run("pages", "-o", OUT, "--resume").returncode == 0
    assert workshop.ids(OUT) == names[::-1]
    assert not ERRORS.exists()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [[], ["--table", "people"]])
def test_a_full_standard_output_is_one_line(workshop, arguments):
    [name] = workshop.pages("a")
    with Path("/dev/full").open("w") as full:
        done = workshop.run(name, *arguments, stdout=full)
    assert (done.returncode, done.stderr) == (1, "extractor: standard output: cannot write: No space left on device\n")


@pytest.mark.parametrize("arguments", [[], ["--table", "people", "--no-merge"]])
def test_head_ends_the_run_quietly(workshop, arguments):
    Path("in.jsonl").write_text(f'{{"text": "{"long " * 40}"}}\n' * 5000)
    run = workshop.start("in.jsonl", "--jobs", "1", *arguments)
    assert run.stdout.readline()
    run.stdout.close()
    assert (run.stderr.read(), run.wait()) == ("", 0)


def test_an_output_is_overwritten_only_by_force_and_never_read_back(workshop):
    names = workshop.pages("a")
    output = Path("pages/out.jsonl")
    output.write_text("precious")
    for arguments in (["pages"], ["pages", "--resume"], [output, "--force"]):
        assert workshop.run(*arguments, "-o", output).returncode == 2
        assert output.read_text() == "precious"
    assert workshop.run("mistyped", "-o", output, "--force").returncode == 1
    assert output.read_text() == "precious"
    output.unlink()
    assert workshop.run("pages", "-o", output).returncode == 0
    assert workshop.run("pages", "-o", output, "--force").returncode == 0
    assert workshop.ids(output) == names


def test_what_is_no_page_is_counted_and_names_are_harmless(workshop):
    names = workshop.pages("a")
    Path("pages/photo").write_bytes(b"\x89PNG\r\n\x1a\n")
    Path("pages/site.css").write_text("p {}")
    Path("pages/.hidden").write_text("a")
    Path("pages/\x1b[31m").symlink_to("nowhere")
    Path("logo.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    done = workshop.run("pages", "logo.png")
    assert workshop.ids(done.stdout) == names
    assert done.stderr.startswith(
        "extractor: pages/\\x1b[31m: No such file or directory\n"
        "extractor: logo.png: not a page (image)\n"
        "extractor: 1 page done, 3 skipped, 2 failed"
    )


@pytest.mark.parametrize(("arguments", "counted"), [([], b"/s"), (["--merge"], b"merging 2 pages")])
def test_a_terminal_gets_a_progress_bar(workshop, arguments, counted):
    workshop.pages("a", "b")
    screen, terminal = pty.openpty()
    run = workshop.start(
        "pages", *arguments, stderr=terminal, stdout=subprocess.DEVNULL, env={**os.environ, "TERM": "xterm"}
    )
    os.close(terminal)
    shown = b""
    with suppress(OSError):  # the terminal's end
        while more := os.read(screen, 4096):
            shown += more
    os.close(screen)
    assert run.wait() == 0
    assert all(part in shown for part in (b"100%", b"2 pages", counted, b"left", b"2 pages done"))


def test_an_address_is_told_from_a_missing_file(workshop):
    done = workshop.run("https://lakeside.example/~mira")
    assert done.returncode == 1
    assert "https://lakeside.example/~mira: addresses are not fetched; save the page" in done.stderr


def test_a_folder_of_tables_with_a_files_name_is_pointed_out(workshop):
    Path("page.txt").write_text("Mira Tolvane")
    assert "all.csv: will be a folder of tables" in workshop.run("page.txt", "-o", "all.csv").stderr
    assert Path("all.csv/people.csv").is_file()
    assert "folder" not in workshop.run("page.txt", "-o", "people.csv").stderr
