"""Presence and secrets, as they go over the wire."""


def test_presence_reaches_the_gm_only(table):
    with table.gm.socket() as gm, table.sam.socket() as sam:
        with table.robin.socket() as robin:
            gm.until(lambda message: set(message.get("here", ())) == {seat.id for seat in table})
        gm.until(lambda message: set(message.get("here", ())) == {table.gm.id, table.sam.id})
        gm.do("say", text="That is all")
        sam.frame_with("That is all")
        sam.wait_for("beat")
    assert not any("here" in message for message in sam.heard + robin.heard)


def test_a_player_with_a_second_tab_open_is_still_here(table):
    with table.robin.socket():
        with table.robin.socket():
            pass
        with table.gm.socket() as gm:
            assert table.robin.id in gm.wait_for("beat")["here"]


def test_a_secret_roll_sends_players_no_frame_and_leaves_their_number(table):
    with table.gm.socket() as gm, table.robin.socket() as robin:
        gm.do("say", text="/gmroll 1d6 ambush")
        number = gm.frame_with("ambush")["n"]
        gm.until(lambda message: message.get("beat") == number)
        with table.robin.socket() as second_tab:
            assert second_tab.wait_for("beat") == second_tab.hello == robin.hello
        # What is said next arrives next, so nothing can still be on its way.
        gm.do("say", text="All is quiet")
        assert robin.frame_with("All is quiet")["n"] == robin.hello["beat"] + 1
    before_that = robin.heard[:-1]
    assert len(before_that) > 1
    assert all(message in (robin.hello, robin.hello | {"beat": robin.hello["beat"] + 1}) for message in before_that)


def test_a_whisper_passes_other_players_by(table):
    with table.robin.socket() as robin, table.sam.socket() as sam:
        table.gm.do("say", text="/w Robin The idol is hollow")
        table.gm.do("say", text="All is quiet")
        assert robin.frame_with("The idol is hollow")
        assert sam.frame_with("All is quiet")["n"] == sam.hello["beat"] + 1
    assert len(sam.frames) == 1


def test_sockets_that_hang_up_in_mid_frame_are_forgotten(table):
    with table.gm.socket() as gm:
        for _ in range(15):
            with table.robin.socket() as robin:
                for _ in range(4):
                    robin.send("Not a command")
        gm.until(lambda message: "beat" in message and message["here"] == [table.gm.id])
        assert gm.wait_for("beat")["here"] == [table.gm.id]
