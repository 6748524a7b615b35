"""A progress bar that appears only on a terminal, and only once there is a wait."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

SECONDS_BEFORE_BAR = 0.7


def with_progress(
    items: Iterable[Item],
    total: Callable[[], int | None] | None = None,
    steps: Callable[[Item], int] = lambda _: 1,
) -> Iterator[Item]:
    """`total` is asked only if the bar appears."""
    waiting, began, done = iter(items), time.perf_counter(), 0
    if not sys.stderr.isatty():
        yield from waiting
    for item in waiting:
        yield item
        done += steps(item)
        if time.perf_counter() - began > SECONDS_BEFORE_BAR:
            break
    else:
        return
    from rich import progress
    from rich.console import Console

    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeElapsedColumn())
    console, shares_screen = Console(stderr=True), sys.stdout.isatty()
    with progress.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=total and total(), completed=done)
        for item in waiting:
            if shares_screen:
                bar.stop()  # or results would be printed into it
            yield item
            bar.advance(task, steps(item))
            bar.start()
