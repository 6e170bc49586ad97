"""The processes that work on pictures may fail, and the next upload still works."""

import os
import sys
import time

import pytest

from rules.refusal import Refusal
from vtt.uploads import worker, worker_process


@pytest.fixture
def one():
    yield (made := worker.Worker())
    made._stop()


def test_a_worker_is_kept_between_jobs_and_replaced_when_it_dies(one):
    first = one.run(os.getpid)
    assert one.run(os.getpid) == first != os.getpid()
    with pytest.raises(Refusal, match="could not finish"):
        one.run(os._exit, 1)
    assert one.run(os.getpid) != first


def test_a_job_that_never_ends_is_stopped(one, monkeypatch):
    monkeypatch.setattr(worker, "LONGEST_SECONDS", 0.1)
    with pytest.raises(Refusal, match="could not finish"):
        one.run(time.sleep, 600)


def test_a_worker_ends_with_its_server(one):
    one.run(os.getpid)
    one._process.stdin.close()
    assert one._process.wait(30) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps a worker's memory")
def test_a_job_cannot_take_the_machines_memory(one):
    with pytest.raises(Refusal, match="too much memory"):
        one.run(bytearray, worker_process.MOST_MEMORY)
