"""A log line's real time and game time."""

from datetime import UTC, datetime

import time_machine

from vtt.models import LogEntry


def test_an_answer_a_frame_and_the_log_give_the_same_times(w):
    with time_machine.travel(datetime(2031, 3, 4, 23, 5, 6, 789, tzinfo=UTC)):
        (line,) = w.do("ann", "say", text="One\ntwo").log
    logged = w.api("bob", "log").json()["lines"][-1]
    assert line.at == logged["at"] == "2031-03-04T23:05:06+00:00"
    assert (logged["game_time"], logged["text"]) == ({"day": 1, "time": "08:00"}, "One\ntwo")
    assert line.at in w.frames["bob"][-1]


def test_a_revealed_roll_does_not_tell_when_it_was_made(w):
    (secret,) = w.do("gm", "say", text="/gmroll 1d6").log
    w.do("gm", "take_turn", token=w.game.clock.token, overrule=True)
    (revealed,) = w.do("gm", "reveal_roll", entry=secret.id).log
    assert (secret.game_time.time, revealed.game_time.time) == ("08:00", "08:10")


def test_a_line_of_format_1_has_only_its_real_time(w):
    (line,) = w.do("ann", "say", text="Old").log
    old = f'{{"id":"{line.id}","audience":{{"everyone":true}},"kind":"chat","text":"Old"}}'
    LogEntry.objects.filter(key=line.id).update(data=old)
    logged = w.api("bob", "log").json()["lines"][-1]
    assert (logged["at"], "game_time" in logged) == (line.at, False)
    assert line.at in w.get("bob").text
