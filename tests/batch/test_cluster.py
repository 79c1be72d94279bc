import json
import logging
import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from extractor import LimitError, UsageError, extract_many
from extractor.batch.cluster import connect

distributed = pytest.importorskip("distributed")


class HomeBound:
    """A registry that cannot leave this process, as one on an unshared disk cannot leave its machine."""

    def __reduce__(self):
        raise TypeError

    def link(self, profile):
        profile.person.aliases.append("linked")


def start_cluster(workshop, keys=None):
    """A scheduler and two workers on loopback, in a folder from which the pages cannot be seen."""
    elsewhere = workshop.folder / "elsewhere"
    elsewhere.mkdir()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    address = f"{'tls' if keys else 'tcp'}://127.0.0.1:{port}"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    if keys:
        local += ["--protocol", "tls", "--tls-ca-file", keys / "cert.pem"]
        local += ["--tls-cert", keys / "cert.pem", "--tls-key", keys / "key.pem"]
    quiet = {"cwd": elsewhere, "stdout": None, "stderr": None}
    workshop.spawn("-m", "distributed.cli.dask_scheduler", "--port", port, *local, **quiet)
    worker = ["-m", "distributed.cli.dask_worker", address, "--nthreads", "1", "--no-nanny", *local]
    return address, [workshop.spawn(*worker, **quiet) for _ in range(1 if keys else 2)]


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


def make_keys(folder):
    """By the manual's own command."""
    manual = (Path(__file__).parents[2] / "docs/large-runs.md").read_text("utf-8")
    folder.mkdir()
    command = re.search(r"^openssl req (?:.*\\\n)*.*", manual, re.MULTILINE)[0]
    subprocess.run(["bash", "-c", f'keys="$1"; {command}', "bash", folder], check=True, capture_output=True)
    return folder


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_a_cluster_with_keys_serves_its_own_job_alone(workshop):
    keys, other = make_keys(workshop.folder / "keys"), make_keys(workshop.folder / "other")
    address, _ = start_cluster(workshop, keys)
    names = workshop.pages("a", "b")
    done = workshop.until(lambda: workshop.run("pages", "--cluster", address, "--cluster-keys", keys).stdout)
    assert workshop.ids(done) == names

    # A client that trusts the scheduler, but has another job's key.
    stranger = distributed.Security(
        tls_ca_file=str(keys / "cert.pem"),
        tls_client_cert=str(other / "cert.pem"),
        tls_client_key=str(other / "key.pem"),
    )
    with pytest.raises((OSError, RuntimeError)):
        distributed.Client(address, security=stranger, timeout=2, set_as_default=False)
    refused = workshop.run("pages", "--cluster", address, "--cluster-keys", other)
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (2, "", 1)


@pytest.mark.parametrize(
    ("address", "keys", "message"),
    [
        ("tcp://node.invalid:8786", None, "without TLS"),
        ("node.invalid:8786", None, "without TLS"),
        ("tls://127.0.0.1:8786", None, "needs --cluster-keys"),
        ("tcp://127.0.0.1:8786", Path("keys"), "must start with tls://"),
        ("tls://127.0.0.1:8786", Path("no-keys"), "cannot use its cert.pem and key.pem"),
    ],
)
def test_an_unprotected_cluster_is_refused_before_any_connection(monkeypatch, address, keys, message):
    monkeypatch.setattr(distributed, "Client", pytest.fail)
    monkeypatch.setattr(distributed.comm.addressing, "resolve_address", pytest.fail)
    monkeypatch.setattr(logging, "disable", lambda: None)
    with pytest.raises(UsageError, match=message), connect(address, keys):
        pass
