import csv
import json
import multiprocessing
import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from running import STREAMING, finish, start, workers_at_once, write_texts

from readability.parallel import ordered_map

START_METHODS = sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods()))
SMALL_BATCHES = "import readability.batches as b; b.BATCH_ITEMS = 100"
FORMATS = {"score": "jsonl", "predict": "json", "features": "csv"}


def ids(output, format):
    if format == "csv":
        rows = [row["id"] for row in csv.DictReader(output.lstrip("\ufeff").splitlines())]
    else:
        records = json.loads(output) if format == "json" else map(json.loads, output.splitlines())
        rows = [str(record["id"]) for record in records]
    return [int(name) for name in rows if name.isdigit()]


@pytest.mark.parametrize("name", STREAMING)
def test_workers_give_the_same_output_in_input_order(tmp_path, name):
    texts = write_texts(tmp_path / "texts.jsonl", 500, bad_row=200)
    command = [*STREAMING[name], texts, "--format", FORMATS[name]]
    status, out, messages = alone = finish(start(*command))
    assert (status, ids(out, FORMATS[name])) == (1, [*range(200), *range(201, 500)])
    assert "line 201 is not valid JSON" in messages
    for method in START_METHODS:
        assert finish(start(*command, "--jobs", 2, before=workers_at_once(method))) == alone


@pytest.mark.parametrize("name", STREAMING)
def test_text_appears_before_the_input_ends(tmp_path, name):
    before = "import readability.cli.applying as a; a.ROWS_IN_A_TABLE = 300"
    texts = write_texts(tmp_path / "texts.jsonl", 900).read_text(encoding="utf-8")
    process = start(*STREAMING[name], "-", before=before, stdin=subprocess.PIPE)
    with ThreadPoolExecutor() as pool:
        first = pool.submit(process.stdout.readline)
        pool.submit(lambda: (first.result(), process.stdout.read()))
        try:
            process.stdin.write(texts)
            process.stdin.flush()
            assert first.result(timeout=60).strip()
        finally:
            process.stdin.close()
    assert process.wait() == 0


def test_a_short_job_stays_in_this_process():
    assert list(ordered_map(lambda _: os.getpid(), range(9), jobs=8)) == [os.getpid()] * 9


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed")
    # Even without a dashboard, Dask's processes serve HTTP, by default on every interface.
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    quiet = {"scheduler_kwargs": {"dashboard": False}}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=2, **local, **quiet) as running:
        yield running


@pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")
@pytest.mark.parametrize("name", STREAMING)
def test_a_cluster_that_loses_a_worker_gives_the_same_output(tmp_path, cluster, name):
    command = [*STREAMING[name], write_texts(tmp_path / "t.jsonl", 3000), "--format", "jsonl"]
    expected = finish(start(*command, before=SMALL_BATCHES))[1]
    cluster.wait_for_workers(2)
    process = start(*command, "--scheduler", cluster.scheduler_address, before=SMALL_BATCHES)
    # Unread, its output fills the pipe, so it is still in mid-run, with results on the workers.
    first = process.stdout.readline()
    busiest = max(cluster.scheduler.workers.values(), key=lambda w: len(w.has_what))
    os.kill(cluster.workers[busiest.name].pid, signal.SIGKILL)
    assert process.poll() is None
    assert (first + process.stdout.read()).splitlines() == expected.splitlines()
    assert finish(process)[0::2] == (0, "")


def test_a_cluster_without_workers_or_that_ends_is_named(tmp_path):
    distributed = pytest.importorskip("distributed")
    command = ["score", write_texts(tmp_path / "t.jsonl", 3000), "--format", "jsonl"]
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    quiet = {"scheduler_kwargs": {"dashboard": False}, "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=0, **local, **quiet) as own:
        command += ["--scheduler", own.scheduler_address]
        impatient = "import readability.cluster as c; c.WORKER_SECONDS = 0.2"
        status, _, messages = finish(start(*command, before=impatient))
        assert (status, "has no workers" in messages) == (2, True)
        own.scale(1)
        process = start(*command, before=SMALL_BATCHES)
        process.stdout.readline()
    status, _, messages = finish(process)
    assert (status, "was lost" in messages) == (1, True)
