"""Mapping a function over a stream, in order: here, in more processes, or on a Dask cluster."""

import signal
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any, TypeVar

from readability.errors import ReadabilityError, UsageError

Task = TypeVar("Task")
Result = TypeVar("Result")

SECONDS_BEFORE_POOL = 0.4
"""A job that ends sooner is never slowed by starting processes."""
QUEUED_PER_WORKER = 3

_Submit = Callable[[Any], Any]
_work: Callable[[Any], Any]


def ordered_map(
    work: Callable[[Task], Result],
    tasks: Iterable[Task],
    jobs: int = 1,
    scheduler: str | None = None,
) -> Iterator[Result]:
    """Only a few tasks are ahead of the consumer at any time, so memory stays flat.

    With `jobs` or `scheduler`, the work, the tasks and the results must all pickle.
    """
    waiting = iter(tasks)
    if scheduler is None:
        began = time.perf_counter()
        for task in waiting:
            if jobs > 1 and time.perf_counter() - began > SECONDS_BEFORE_POOL:
                waiting = chain([task], waiting)
                break
            yield work(task)
        else:
            return
    with _cluster(work, scheduler) if scheduler else _processes(work, jobs) as (submit, workers):
        running: deque[Any] = deque()
        for task in waiting:
            running.append(submit(task))
            if len(running) >= QUEUED_PER_WORKER * workers:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def _start_worker(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.


def _run(task: Any) -> Any:
    return _work(task)


@contextmanager
def _processes(work: Callable[[Any], Any], jobs: int) -> Iterator[tuple[_Submit, int]]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(work,))
    try:
        yield (lambda task: pool.submit(_run, task)), jobs
    except BrokenProcessPool as error:
        raise ReadabilityError(
            "A worker process died, most likely for lack of memory. Try fewer --jobs."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _apply(work: Callable[[Any], Any], packed: bytes) -> Any:
    import pickle

    return work(pickle.loads(packed))


@contextmanager
def _cluster(work: Callable[[Any], Any], address: str) -> Iterator[tuple[_Submit, int]]:
    import pickle

    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise UsageError(
            '--scheduler needs Dask. In the project\'s folder, run: pip install ".[dask]"'
        ) from error
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UsageError(
            f"No Dask scheduler answers at {address}. Start one with `dask scheduler`, "
            "and give the address that it prints."
        ) from error
    with client:
        # A task's result, unlike scattered data, is made again if the worker that held it dies.
        shared = client.submit(pickle.loads, pickle.dumps(work), pure=False)
        try:
            # As bytes, a task is not searched by Dask for keys of other tasks.
            yield (
                (lambda task: client.submit(_apply, shared, pickle.dumps(task), pure=False)),
                max(2, sum(client.nthreads().values())),
            )
        except KilledWorker as error:
            raise ReadabilityError(
                "One batch made several of the cluster's workers die. Give them more memory."
            ) from error
