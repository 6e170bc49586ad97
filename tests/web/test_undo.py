from vtt.actions import steps


def test_an_earlier_step_is_undone_alone_if_nothing_built_on_it(w):
    first = w.hp("Brann", "-3").step
    w.hp("Cleo", "-4")
    w.do("gm", "undo", step=first)
    assert (w.creature("Brann").hp, w.creature("Cleo").hp) == (10, 6)


def test_steps_that_built_on_it_are_offered_too(w):
    first = w.hp("Brann", "-3").step
    w.hp("Cleo", "-4")
    w.hp("Brann", "-2")
    refused = w.send("gm", "undo", step=first)
    assert "1 later step" in refused.error
    w.do("gm", refused.retry.command.pop("command"), **refused.retry.command)
    assert (w.creature("Brann").hp, w.creature("Cleo").hp) == (10, 6)


def test_a_miss_depends_on_the_armour_class_that_it_missed(w):
    edit = w.do("gm", "edit_stats", creature=w.id("Goblin 1"), ac=-5).step
    w.do("ann", "attack", attackers=[w.id("Brann")], targets=[w.id("Goblin 1")], faces=[15])
    assert w.send("gm", "undo", step=edit).retry


def test_a_step_is_undone_once(w):
    step = w.hp("Brann", "-3").step
    w.do("gm", "undo", step=step)
    assert "undone already" in w.send("gm", "undo", step=step).error


def test_a_stale_click_does_not_land_on_a_restored_turn(w):
    w.fight()
    token = w.game.fight.token
    w.do("gm", "undo", step=w.advance().step)
    assert not w.send("gm", "advance", token=token).ok
    assert w.game.fight.acting == ["Party"]


def test_those_who_saw_a_step_see_it_struck_out(w):
    w.do("gm", "undo", step=w.hp("Brann", "-3").step)
    struck, notice = w.api("bob", "log").json()["lines"][-2:]
    assert struck["undone"]
    assert notice["text"] == f"Undone: {struck['text']}"


def test_chat_and_notes_outlive_undo(w):
    step = w.hp("Brann", "-3").step
    w.do("ann", "write_notes", creature=w.id("Brann"), notes="Ouch")
    w.do("ann", "say", text="Ouch")
    w.do("gm", "undo", step=step)
    assert w.game.notes[w.id("Brann")] == "Ouch"
    assert "undone" not in w.api("ann", "log").json()["lines"][-2]


def test_undo_reaches_a_fixed_depth(w):
    oldest = w.hp("Cleo", "-1").step
    for number in range(steps.UNDO_DEPTH):
        w.do("ann", "set_coins", holder="stash", coins={"cp": number + 1})
    assert "steps back" in w.send("gm", "undo", step=oldest).error


def test_retargeting_keeps_each_attackers_dice(w):
    w.fight("Foes")
    goblins, targets = [w.id("Goblin 1"), w.id("Goblin 2")], [w.id("Brann"), w.id("Cleo")]
    lines = w.do("gm", "attack", attackers=goblins, targets=targets, faces=[18, 5, 17, 2]).log
    w.do("gm", "retarget", entry=lines[0].id, target=w.id("Mab"))
    assert [w.creature(name).hp for name in ("Brann", "Cleo", "Mab")] == [10, 8, 5]


def test_a_refused_retarget_leaves_the_attack_standing(w):
    hit = w.do("gm", "attack", attackers=[w.id("Goblin 1")], targets=[w.id("Brann")], faces=[18, 5])
    assert not w.send("gm", "retarget", entry=hit.log[0].id, target="nobody").ok
    assert w.creature("Brann").hp == 5
    assert "undone" not in w.api("ann", "log").json()["lines"][-1]
