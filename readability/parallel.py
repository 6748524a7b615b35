"""Mapping a function over a stream, in order: here, in more processes, or on a Dask cluster."""

import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any, TypeVar

from readability.errors import ReadabilityError

Task = TypeVar("Task")
Result = TypeVar("Result")

SECONDS_BEFORE_POOL = 0.4
"""A job that ends sooner is never slowed by starting processes."""
QUEUED_PER_WORKER = 3
MOST_WORKERS_ON_WINDOWS = 61

Pool = tuple[Callable[[Any], Any], int]
"""A function that starts a task and gives its future; and how many tasks can run at once."""

_work: Callable[[Any], Any]
_on_interrupt: signal.Handlers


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
    if not scheduler:
        began = time.perf_counter()
        for task in waiting:
            if jobs > 1 and time.perf_counter() - began > SECONDS_BEFORE_POOL:
                waiting = chain([task], waiting)
                break
            yield work(task)
        else:
            return
        pool = _processes(work, jobs)
    else:
        from readability.cluster import connect

        pool = connect(work, scheduler)
    with pool as (submit, workers):
        running: deque[Any] = deque()
        for task in waiting:
            running.append(submit(task))
            if len(running) >= QUEUED_PER_WORKER * workers:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


@contextmanager
def _processes(work: Callable[[Any], Any], jobs: int) -> Iterator[Pool]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    jobs = min(jobs, os.cpu_count() or jobs, MOST_WORKERS_ON_WINDOWS if os.name == "nt" else jobs)
    is_deaf = signal.getsignal(signal.SIGINT) is signal.SIG_IGN
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(work, is_deaf))

    def submit(task: Any) -> Any:
        # This may start a worker, which inherits the mask and so cannot be caught in its imports.
        _hold_interrupts(True)
        try:
            return pool.submit(_run, task)
        finally:
            _hold_interrupts(False)

    try:
        yield submit, jobs
    except BrokenProcessPool as error:
        raise ReadabilityError(
            "A worker process died, most likely for lack of memory. Try fewer --jobs."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _hold_interrupts(held: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if held else signal.SIG_UNBLOCK, {signal.SIGINT})


def _start_worker(work: Callable[[Any], Any], is_deaf: bool) -> None:
    from threadpoolctl import threadpool_limits

    global _work, _on_interrupt
    _work, _on_interrupt = work, signal.SIG_IGN if is_deaf else signal.SIG_DFL
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _hold_interrupts(False)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # The other cores are taken, and after a fork OpenMP would wait for threads that are gone.
    os.environ["OMP_NUM_THREADS"] = "1"
    threadpool_limits(1)
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _run(task: Any) -> Any:
    """Ctrl-C ends a worker at once, but not while it sends: the pool would wait for the rest."""
    signal.signal(signal.SIGINT, _on_interrupt)
    try:
        return _work(task)
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
