import json
import socket
from pathlib import Path

import pytest

from extractor import LimitError, extract_many

distributed = pytest.importorskip("distributed")


class HomeBound:
    """A registry that cannot leave this process, as one on an unshared disk cannot leave its machine."""

    def __reduce__(self):
        raise TypeError

    def link(self, profile):
        profile.person.aliases.append("linked")


def start_cluster(workshop):
    """A scheduler and two workers on loopback, in a folder from which the pages cannot be seen."""
    elsewhere = workshop.folder / "elsewhere"
    elsewhere.mkdir()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    address = f"tcp://127.0.0.1:{port}"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    quiet = {"cwd": elsewhere, "stdout": None, "stderr": None}
    workshop.spawn("-m", "distributed.cli.dask_scheduler", "--port", port, *local, **quiet)
    worker = ["-m", "distributed.cli.dask_worker", address, "--nthreads", "1", "--no-nanny", *local]
    return address, [workshop.spawn(*worker, **quiet) for _ in range(2)]


def test_a_cluster_outlives_bad_pages_and_a_killed_worker(workshop):
    address, workers = start_cluster(workshop)
    with distributed.Client(address, timeout=120, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
        failures = []
        profiles = extract_many(
            texts=["a", "hang", "b"], client=client, timeout=1, on_error=failures.append, registry=HomeBound()
        )
        assert [(p.text, p.person.aliases) for p in profiles] == [("a", ["linked"]), ("b", ["linked"])]
        assert [(failure.id, type(failure.error)) for failure in failures] == [("-:2", LimitError)]

    gate = workshop.folder / "gate"
    names = workshop.pages(*["a"] * 50, f"wait {gate}", "crash", *["b"] * 200)
    run = workshop.start("pages", "--cluster", address, "-o", "out.jsonl")
    busy = workshop.waiting_worker(gate).ppid()
    [victim] = [worker for worker in workers if worker.pid == busy]
    victim.kill()
    victim.wait()
    gate.touch()
    assert workshop.finish(run).returncode == 1
    assert workshop.ids(Path("out.jsonl")) == names[:51] + names[52:]
    assert json.loads(Path("out.jsonl.errors.jsonl").read_text())["id"] == names[51]


def test_a_scheduler_that_cannot_be_reached_is_a_wrong_call(workshop):
    done = workshop.run("-", "--cluster", "nonsense://127.0.0.1:1", "-o", "out.jsonl")
    assert done.returncode == 2
    assert "cannot reach a Dask scheduler" in done.stderr
    assert not Path("out.jsonl").exists()
