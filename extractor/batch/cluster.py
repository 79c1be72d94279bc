"""The same job on a Dask cluster. Pages travel to the workers and records travel back, so no disk is shared."""

from __future__ import annotations

import importlib.util
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from ipaddress import ip_address
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from extractor.batch.task import Job, Outcome, as_asked
from extractor.batch.worker import Worker
from extractor.errors import ExtractorError, MissingExtraError, UsageError
from extractor.page import failure
from extractor.read.items import Item
from extractor.records import Profile
from extractor.resolve.refine import refine
from extractor.version import __version__

if TYPE_CHECKING:
    from distributed import Client

CERTIFICATE, KEY = "cert.pem", "key.pem"
CONNECT_TIMEOUT = 15
RECOUNT_SECONDS = 5.0

# On a Dask worker: the processes that are not in use. A Dask thread cannot be stopped, but a process of ours can.
_idle: list[Worker] = []


@contextmanager
def connect(address: str, keys: Path | None) -> Iterator[Client]:
    """The command's own client. `keys` is the folder of the job's certificate and key."""
    try:
        from distributed import Client
        from distributed.comm.addressing import resolve_address
    except ImportError:
        raise MissingExtraError('a cluster needs Dask: pip install ".[dask]" in a clone of the project') from None
    logging.disable()  # Dask logs tracebacks for errors that reach us as exceptions too
    security = _security(address, keys)
    try:
        resolve_address(address)  # a Client that is given a malformed address takes long to fail
        client = Client(address, security=security, timeout=CONNECT_TIMEOUT, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise UsageError(f"{address}: cannot reach a Dask scheduler: {error}") from error
    try:
        yield client
    finally:
        with suppress(OSError):
            client.close(timeout=CONNECT_TIMEOUT)  # type: ignore[no-untyped-call]


def _security(address: str, keys: Path | None) -> Any:
    """Dask runs whatever it is sent, so off this machine each side must prove that it belongs to the job."""
    from distributed import Security

    is_tls = address.startswith("tls://")
    if keys is None:
        if is_tls:
            raise UsageError(f"{address}: needs --cluster-keys, the folder with the job's {CERTIFICATE} and {KEY}")
        if not _is_loopback(address):
            raise UsageError(
                f"{address}: without TLS, anyone on the network can run code on a cluster; "
                "start it with keys, and give a tls:// address and --cluster-keys"
            )
        return None
    if not is_tls:
        raise UsageError(f"{address}: with --cluster-keys, the address must start with tls://")
    certificate, key = str(keys / CERTIFICATE), str(keys / KEY)
    security = Security(
        require_encryption=True, tls_ca_file=certificate, tls_client_cert=certificate, tls_client_key=key
    )  # type: ignore[no-untyped-call]
    try:
        security.get_connection_args("client")  # type: ignore[no-untyped-call]
    except OSError as error:
        raise UsageError(f"{keys}: cannot use its {CERTIFICATE} and {KEY}: {error.strerror or error}") from error
    return security


def _is_loopback(address: str) -> bool:
    try:
        host = urlsplit(address if "://" in address else f"tcp://{address}").hostname or ""
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


class Cluster:
    # A task costs the scheduler about a millisecond, so each holds several pages.
    batch_size = 16

    def __init__(self, job: Job, client: Any) -> None:
        self._job = job
        # A registry lives on this machine's disk, so records are linked here, as they come back.
        self._remote_job = job if job.options.registry is None else Job(replace(job.options, registry=None))
        self._client = client
        self._threads = 0
        self._counted = float("-inf")
        self._checked = False

    def slots(self) -> int:
        return max(self.threads(), 1)

    def threads(self) -> int:
        """Counted afresh now and then, as workers come and go."""
        if time.monotonic() - self._counted > RECOUNT_SECONDS:
            with _cluster_errors():
                self._threads = sum(self._client.nthreads().values())
            self._counted = time.monotonic()
        return self._threads

    def submit(self, items: list[Item]) -> _Task:
        with _cluster_errors():
            if not self._checked:
                self._require_package()
            future = self._client.submit(run_batch, items, self._remote_job, __version__, pure=False)
        return _Task(self, items, future)

    def finish(self, outcome: Outcome) -> Outcome:
        if self._remote_job is self._job or not isinstance(outcome, Profile):
            return outcome
        try:
            return as_asked(refine(outcome, registry=self._job.options.registry), self._job)
        except Exception as error:
            return failure(outcome.source.id, error)

    def close(self) -> None:
        with suppress(Exception):  # the cluster may be what failed
            if self._client.status == "running":
                self._client.run(release_workers, on_error="ignore")

    def _require_package(self) -> None:
        """A scheduler that cannot import a task cancels it, with a message that would help nobody."""
        self._checked = True
        if self._client.run_on_scheduler(importlib.util.find_spec, "extractor") is None:
            raise ExtractorError("the cluster's scheduler lacks profile-extractor: install it on every node")


class _Task:
    def __init__(self, cluster: Cluster, items: list[Item], future: Any) -> None:
        self._cluster = cluster
        self._items = items
        self._future = future

    def done(self) -> bool:
        return bool(self._future.done())

    def result(self) -> list[Outcome]:
        from distributed import KilledWorker

        with _cluster_errors():
            try:
                return [self._cluster.finish(outcome) for outcome in self._future.result()]
            except KilledWorker:
                # Dask has already tried the batch on several workers. Singly, only a guilty page fails again.
                if len(self._items) == 1:
                    return [failure(self._items[0].id, ExtractorError("every Dask worker that took it died"))]
                return [outcome for item in self._items for outcome in self._cluster.submit([item]).result()]


@contextmanager
def _cluster_errors() -> Iterator[None]:
    try:
        yield
    except ExtractorError:
        raise
    except Exception as error:
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise ExtractorError(f"the cluster failed: {cause}") from error


def run_batch(items: list[Item], job: Job, version: str) -> list[Outcome]:
    """Runs on a Dask worker."""
    if version != __version__:
        raise ExtractorError(f"the cluster has profile-extractor {__version__}, and this machine has {version}")
    try:
        worker = _idle.pop()
    except IndexError:
        worker = Worker()
    try:
        return [worker.run(item, job) for item in items]
    finally:
        _idle.append(worker)


def release_workers() -> None:
    """Runs on a Dask worker, to give back the memory that the models hold."""
    with suppress(IndexError):
        while True:
            _idle.pop().close()
