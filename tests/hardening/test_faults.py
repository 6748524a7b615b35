import os
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT
from running import MODELS, STORY, STREAMING, finish, start, workers_at_once, write_texts

import readability
from readability.errors import InputError
from readability.files import atomic_write

posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals, limits and modes")
AS_IN_A_TERMINAL = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
WRITERS = {
    "old.model": ["train", ROOT / "examples" / "topics.csv", "--classifier", "nb", "-o"],
    "old.html": ["score", STORY, "--html"],
}


@posix
@pytest.mark.parametrize("module", ["typer", "numpy", "datetime", "readability.grading.scoring"])
def test_ctrl_c_during_an_import(module):
    before = AS_IN_A_TERMINAL + (
        "import sys; sys.addaudithook(lambda event, details: event == 'import' "
        f"and details[0] == {module!r} and signal.raise_signal(signal.SIGINT))"
    )
    assert finish(start("score", STORY, before=before)) == (130, "", "")


@posix
@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.parametrize("ending", ["ctrl-c", "killed", "closed pipe"])
def test_workers_end_quietly_with_the_command(tmp_path, method, ending):
    command = ["score", write_texts(tmp_path / "t.jsonl", 20_000), "--format", "jsonl", "--jobs", 2]
    process = start(*command, before=AS_IN_A_TERMINAL + workers_at_once(method))
    process.stdout.readline()
    if ending == "ctrl-c":
        os.killpg(process.pid, signal.SIGINT)
        assert finish(process)[0::2] == (130, "")
    elif ending == "killed":
        process.kill()
        assert finish(process)[0] == -signal.SIGKILL
    else:
        process.stdout.close()
        assert finish(process)[0::2] == (1, "")


@posix
@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("fault", ["ctrl-c", "full disk"])
def test_a_failed_write_keeps_the_old_file(tmp_path, name, fault):
    old = tmp_path / name
    old.write_bytes(content := (MODELS / "tree.model").read_bytes())
    before = {
        "ctrl-c": AS_IN_A_TERMINAL + "import os; os.fsync = lambda _: signal.raise_signal(2)",
        "full disk": "import resource, sys; sys.dont_write_bytecode = True\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999))",
    }
    status, _, messages = finish(start(*WRITERS[name], old, before=before[fault]))
    assert status == (130 if fault == "ctrl-c" else 1)
    assert ("has room" in messages) == (fault == "full disk")
    assert (list(tmp_path.iterdir()), old.read_bytes()) == ([old], content)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("name", STREAMING)
def test_results_on_a_full_disk(name):
    with Path("/dev/full").open("w") as full:
        status, _, messages = finish(start(*STREAMING[name], STORY, stdout=full))
    assert (status, "No space left" in messages) == (1, True)


@posix
def test_a_replaced_file_keeps_its_mode_and_its_links(tmp_path):
    private, link = tmp_path / ("p" * 250), tmp_path / "link"
    private.touch(0o600)
    link.symlink_to(private)
    with atomic_write(link) as file:
        file.write(b"new")
    assert (link.is_symlink(), private.read_bytes()) == (True, b"new")
    assert stat.S_IMODE(private.stat().st_mode) == 0o600
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="a device"), atomic_write(tmp_path / "pipe"):
        pass


# In a new process, so that the threads also race to import, and to load every lexicon.
THREADS = """
import pathlib, sys
from concurrent.futures import ThreadPoolExecutor
import readability

sys.setswitchinterval(1e-5)
examples, models = map(pathlib.Path, sys.argv[1:])
whole = [path.read_text(encoding="utf-8") for path in sorted(examples.iterdir())]
texts = [text[n : n + 400] + f" word{n}x" for n in range(0, 200, 5) for text in whole]

def score(text):
    return readability.score(text), readability.explain(text).to_dict()

def predict(text):
    return [model.predict([text]) for model in loaded]

with ThreadPoolExecutor(8) as pool:
    scores = list(pool.map(score, texts))
    loaded = list(pool.map(readability.load, [models / "auto.model", models / "knn.model"]))
    sys.modules["readability.analysis.cache"].CACHED_BYTES = 100_000
    assert list(pool.map(predict, texts)) == list(map(predict, texts))
    assert list(pool.map(score, texts)) == scores == list(map(score, texts))
"""


def test_threads_get_the_same_answers():
    command = [sys.executable, "-c", THREADS, STORY.parent, MODELS]
    done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_tokenizer_that_fails_once_spoils_no_later_text():
    def fussy(chunk):
        return [chunk[:: {"bad": 0}.get(chunk, 1)]]

    with pytest.raises(ValueError, match="step"):
        readability.words("a bad word", "en", tokenizer=fussy)
    assert readability.words("a good word", "en", tokenizer=fussy) == ["a", "good", "word"]
