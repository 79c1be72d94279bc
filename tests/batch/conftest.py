"""The run is tested with real processes and a stand-in pipeline, which is quick and misbehaves when a page asks."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

# Python runs this as each process starts, so the product needs no hook.
STAND_IN = """
import ctypes, os, signal, sys, time, types


def build_profile(document):
    from extractor.records import Person, Profile

    text = document.original
    order, _, argument = text.partition(" ")
    if order == "raise":
        raise ValueError("a fault\\nin two lines")
    if order == "hang":
        ctypes.PyDLL(None).sleep(600)  # in compiled code, holding the interpreter's lock
    if order == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    if order == "exit":
        os._exit(3)
    if order == "print":
        print("noise", flush=True)
    if order == "crash-once" and not os.path.exists(argument):
        open(argument, "w").close()
        os._exit(3)
    if order == "wait":
        with open(argument + ".waiting", "a") as file:
            print(os.getpid(), file=file)
        while not os.path.exists(argument):
            time.sleep(0.01)
    if order == "worker":
        text = f"{os.getpid()} {os.environ['OMP_NUM_THREADS']}"
    return Profile(person=Person(name=text[:200], confidence=1), text=document.original)


sys.modules["extractor.pipeline"] = types.ModuleType("extractor.pipeline")
sys.modules["extractor.pipeline"].build_profile = build_profile
"""


class Workshop:
    """A scratch folder to run the command in."""

    def __init__(self, folder):
        self.folder = folder
        self.started = []

    def pages(self, *texts):
        """Write pages/000.txt and so on, and return their ids."""
        names = [f"pages/{number:03}.txt" for number in range(len(texts))]
        (self.folder / "pages").mkdir(exist_ok=True)
        for name, text in zip(names, texts, strict=True):
            (self.folder / name).write_text(text)
        return names

    def spawn(self, *arguments, **more):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.started.append(subprocess.Popen([sys.executable, *arguments], text=True, **streams | more))
        return self.started[-1]

    def start(self, *arguments, **more):
        return self.spawn("-m", "extractor", *arguments, **more)

    def run(self, *arguments, **more):
        return self.finish(self.start(*arguments, **more))

    def finish(self, process):
        stdout, stderr = process.communicate(timeout=120)
        assert "Traceback" not in stderr
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    def ids(self, lines):
        text = lines.read_text() if isinstance(lines, Path) else lines
        return [json.loads(line)["source"]["id"] for line in text.splitlines()]

    def until(self, condition):
        deadline = time.monotonic() + 120
        while not (result := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.01)
        return result

    def waiting_worker(self, gate):
        """The process that is on the page "wait GATE", once there is one."""
        note = Path(f"{gate}.waiting")
        return psutil.Process(int(self.until(lambda: note.exists() and note.read_text().split())[-1]))

    def has_ended(self, process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True


@pytest.fixture
def workshop(tmp_path, tmp_path_factory, monkeypatch):
    site = tmp_path_factory.mktemp("site")
    (site / "sitecustomize.py").write_text(STAND_IN)
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(os.path.abspath, sys.path)))
    monkeypatch.chdir(tmp_path)
    workshop = Workshop(tmp_path)
    yield workshop
    for process in workshop.started:
        if process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                for child in psutil.Process(process.pid).children(recursive=True):
                    child.kill()
            process.kill()
        process.wait()
