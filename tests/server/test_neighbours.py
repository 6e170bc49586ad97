"""A long command holds up its own table's commands, and nothing else."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.server.client import Host, request
from tests.servers import Server
from tests.services import eventually
from vtt.live.threads import MOST_THREADS


def test_other_tables_play_on_while_a_command_runs(backend, tmp_path):
    env = {"DJANGO_SETTINGS_MODULE": "tests.server.settings_slow"} | backend()
    with Server(tmp_path / "data", env=env) as server, Host(server.url) as host, ThreadPoolExecutor() as threads:
        (slow, robin), (other,) = host.table("Robin"), host.table()
        gate = tmp_path / "gate"
        with ExitStack() as stack:
            waiting, *behind = (stack.enter_context(seat.socket()) for seat in (slow, *[robin] * MOST_THREADS))
            try:
                waiting.send(request("say", text=f"Wait for {gate}"))
                eventually(gate.exists, "the long command to begin")
                for socket in behind:
                    socket.send(request("say", text="Next"))
                posted = threads.submit(robin.do, "say", text="Next")
                with other.socket() as socket:
                    socket.do("say", text="By socket")
                    socket.wait_for("beat")
                other.do("say", text="By post")
                assert other.log()[-2:] == ["By socket", "By post"]
                assert "Wait for" not in robin.snapshot()["content"]
            finally:
                gate.unlink(missing_ok=True)
            assert all(socket.answer()["ok"] for socket in (waiting, *behind))
            assert posted.result()["ok"]
        assert slow.log()[-MOST_THREADS - 2 :] == [f"Wait for {gate}", *["Next"] * (MOST_THREADS + 1)]
        assert server.errors == ""
