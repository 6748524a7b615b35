"""The time and the peak memory of a command, on Linux and macOS."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

COMMAND = (sys.executable, "-m", "readability")

# A process's peak starts from its parent's size, so a small process stands between.
_METER = """
import os, sys, time
began = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, used = os.wait4(child, 0)
megabytes = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
print(time.perf_counter() - began, used.ru_utime + used.ru_stime, megabytes)
sys.exit(status != 0)
"""


class Cost(NamedTuple):
    elapsed: float
    processor: float
    megabytes: float
    """Of the largest process, if there are several."""


def measure(command: Sequence[object], folder: Path) -> Cost:
    done = subprocess.run(
        [sys.executable, "-S", "-c", _METER, *map(str, command)],
        cwd=folder,
        env={**os.environ, "OMP_NUM_THREADS": "1"},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    if done.returncode:
        raise SystemExit(f"{command} failed:\n{done.stderr[-2000:]}")
    return Cost(*map(float, done.stdout.split()))


def growth(small: Cost, usual: Cost, large: Cost) -> str:
    """Names what ten times the input adds over fifteen times as much to, beyond a small one's."""
    parts = zip(("TIME", "MEMORY"), small[1:], usual[1:], large[1:], (0.15, 10), strict=True)
    return " ".join(
        name for name, base, one, ten, noise in parts if ten - base > 15 * max(one - base, noise)
    )


def show(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def show_heading(*names: str) -> None:
    print()
    show(*names)
    show(*["---"] * len(names))
