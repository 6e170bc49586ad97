"""A retry, a double click or two open tabs act once."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Barrier

from rules.table.table import STALE
from tests.server.client import request


def all_at_once(seats, make_request):
    """The answers, when each seat sends from two sockets and by POST at the same moment."""
    with ExitStack() as stack:
        senders = [stack.enter_context(seat.socket()).ask for seat in seats for _ in range(2)]
        senders += [lambda body, seat=seat: seat.post(body).json() for seat in seats]
        start = Barrier(len(senders))

        def send(sender):
            start.wait()
            return sender(make_request())

        return list(stack.enter_context(ThreadPoolExecutor(len(senders))).map(send, senders))


def test_a_repeated_key_gets_the_first_answer(table):
    roll = request("say", text="/r 10d100 luck")
    with table.robin.socket() as robin:
        first = robin.ask(roll)
        assert robin.ask(roll) == first
    with table.robin.socket() as reconnected:
        assert reconnected.ask(roll) == first
        assert reconnected.hello["beat"] == robin.hello["beat"] + 1
    assert table.robin.post(roll).json() == first
    assert table.gm.log().count("luck") == 1


def test_a_key_belongs_to_its_seat(table):
    line = request("say", text="Me too")
    table.robin.post(line)
    table.sam.post(line)
    assert table.gm.log().count("Me too") == 2


def test_one_key_sent_many_ways_at_once_acts_once(table):
    roll = request("say", text="/r 10d100 luck")
    first, *others = all_at_once([table.robin] * 2, lambda: roll)
    assert first["ok"]
    assert others == [first] * 5
    assert table.gm.log().count("luck") == 1


def test_a_once_only_command_sent_many_ways_at_once_acts_once(table):
    token = table.start_fight()
    answers = all_at_once([table.gm] * 2, lambda: request("advance", token=token))
    assert sorted(answer.get("error", "") for answer in answers) == ["", *[STALE] * 5]
    assert sum(line.startswith("Initiative") for line in table.gm.log()) == 1


def test_different_commands_sent_at_once_all_act(table):
    with table.gm.socket() as gm:
        answers = all_at_once(table, lambda: request("say", text="Mine!"))
        numbers = sorted(gm.wait_for("n")["n"] - gm.hello["beat"] for _ in answers)
    assert numbers == list(range(1, 10))
    assert table.gm.log().count("Mine!") == 9


def test_a_queued_copy_of_a_refused_command_is_refused_too(table):
    token = table.start_fight()
    maud, ogre = (row["id"] for row in table.gm.rows().values())
    table.gm.do("advance", token=token, faces=[1, 6])
    attack = request("attack", attackers=[maud], targets=[ogre])
    with table.robin.socket() as socket:
        refusal = socket.ask(attack)
        table.gm.do("advance", token=table.gm.view()["fight"]["token"])
        assert socket.ask(attack) == refusal
        assert (refusal["ok"], socket.ask(attack | {"key": "another"})["ok"]) == (False, True)
