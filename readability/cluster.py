"""Running tasks on a Dask cluster. It needs the `dask` extra."""

import logging
import pickle
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from typing import Any

from readability.errors import ReadabilityError, UsageError

CONNECT_SECONDS = 10
WORKER_SECONDS = 60
"""How long to wait for a cluster's first worker."""
_DISTRIBUTION = "readability-engine"


@contextmanager
def connect(work: Callable[[Any], Any], address: str) -> Iterator[tuple[Callable[[Any], Any], int]]:
    """Gives a function that starts a task and returns its future, and the number of threads."""
    with _client(address) as client, _failures_explained(address):
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError as error:
            raise UsageError(
                f"The cluster at {address} has no workers. Start some: dask worker {address}"
            ) from error
        # A task's result, unlike scattered data, is made again if the worker that held it dies.
        shared = _submit(client, _unpack, version(_DISTRIBUTION), work)
        yield partial(_submit, client, _apply, shared), max(2, sum(client.nthreads().values()))


def _client(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise UsageError(
            '--scheduler needs Dask. In the project\'s folder, run: pip install ".[dask]"'
        ) from error
    # It would log, with tracebacks, the failures that it also raises.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL + 1)
    logging.getLogger("distributed.batched").setLevel(logging.CRITICAL + 1)
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UsageError(
            f"No Dask scheduler answers at {address}. Start one with `dask scheduler`, "
            "and give the address that it prints."
        ) from error


@contextmanager
def _failures_explained(address: str) -> Iterator[None]:
    from distributed import KilledWorker
    from distributed.client import ClosedClientError
    from distributed.comm import CommClosedError

    try:
        yield
    except KilledWorker as error:
        raise ReadabilityError(
            "One batch made several of the cluster's workers die. Give them more memory."
        ) from error
    except (CancelledError, ClosedClientError, CommClosedError) as error:
        raise ReadabilityError(
            f"The connection to the cluster at {address} was lost. Start it, and run this again."
        ) from error


def _submit(client: Any, function: Callable[[Any, bytes], Any], first: Any, value: Any) -> Any:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")  # It advises scattering.
        # As bytes, a value is not searched by Dask for keys of other tasks.
        return client.submit(function, first, pickle.dumps(value), pure=False)


def _unpack(release: str, packed: bytes) -> Any:
    if (own := version(_DISTRIBUTION)) != release:
        raise UsageError(
            f"A worker has {_DISTRIBUTION} {own}, and this computer has {release}, so their "
            "results could differ. Install the same release on all."
        )
    return pickle.loads(packed)


def _apply(work: Callable[[Any], Any], packed: bytes) -> Any:
    return work(pickle.loads(packed))
