"""On a real Dask cluster, on loopback."""

import threading
import time

import pytest
from benchmark_samples import corpus_rows, outcome, write_corpus

distributed = pytest.importorskip("distributed")


@pytest.fixture
def impatient():
    """By default, Dask tries for 30 seconds to reach a dead worker."""
    with pytest.importorskip("dask").config.set({"distributed.comm.timeouts.connect": "5s"}):
        yield


@pytest.mark.usefixtures("impatient")
def test_a_cluster_that_loses_a_worker_gives_identical_results(cli, tmp_path):
    write_corpus(tmp_path / "pets.csv", corpus_rows(150))
    command = ["benchmark", "pets.csv", "--lang", "en", "--classifier", "svm,svm-ovo,knn"]
    command += ["--features", "terms", "--features", "characters", "--terms", "5,10,20,all"]
    assert cli(*command, "-o", "here").returncode == 0
    journal, done_at_death = tmp_path / "there/finished-fits.jsonl", []
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=2, **local) as cluster:

        def kill_a_worker():
            deadline = time.monotonic() + 60
            while time.monotonic() < deadline and not (journal.exists() and journal.read_bytes()):
                time.sleep(0.005)
            cluster.workers[0].process.process._process.kill()
            done_at_death.append(journal.read_bytes().count(b"\n"))

        killer = threading.Thread(target=kill_a_worker)
        killer.start()
        done = cli(*command, "-o", "there", "--scheduler", cluster.scheduler_address)
        killer.join()
    assert done.returncode == 0, done.stderr
    assert 0 < done_at_death[0] < journal.read_bytes().count(b"\n")
    assert outcome(tmp_path / "there") == outcome(tmp_path / "here")
