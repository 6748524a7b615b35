"""The real command, after a few lines of Python that set the scene."""

import json
import os
import subprocess
import sys

from conftest import ROOT

MODELS = ROOT / "tests" / "engine" / "format-1"
STORY = ROOT / "examples" / "texts" / "en-kite.txt"
STREAMING = {
    "score": ["score"],
    "predict": ["predict", MODELS / "auto.model"],
    "features": ["features"],
}


def workers_at_once(start_method):
    return (
        f"import multiprocessing; multiprocessing.set_start_method({start_method!r})\n"
        "import readability.parallel; readability.parallel.SECONDS_BEFORE_POOL = -1"
    )


def start(*arguments, before="", **streams):
    script = f"{before}\nfrom readability.cli import main\nmain()"
    return subprocess.Popen(
        [sys.executable, "-c", script, *map(str, arguments)],
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams},
        env={**os.environ, "LANGUAGE": "en", "OMP_NUM_THREADS": "1"},
        encoding="utf-8",
        start_new_session=True,
    )


def finish(process):
    """Its status, output and messages. The pipes close only when its workers have ended too."""
    try:
        out, messages = process.communicate(timeout=120)
    finally:
        process.kill()
    assert "Traceback" not in (messages or ""), messages
    return process.returncode, out, messages


def write_texts(path, count, *, bad_row=None):
    words = STORY.read_text(encoding="utf-8").split()
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            text = " ".join(words[number % 50 :][: 20 + number % 23])
            row = json.dumps({"id": number, "text": f"{text} w{number}."})
            file.write("{broken\n" if number == bad_row else row + "\n")
    return path
