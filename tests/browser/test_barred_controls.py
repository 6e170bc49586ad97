"""A barred control gives its reason, and the GM can overrule it."""

from playwright.sync_api import expect


def test_a_barred_attack_says_why_and_only_the_gm_overrules(party):
    gm, ann = party.gm("classic"), party.player("Ann", phone=True)
    ann.type_in("Brann", "Fighter", 2, 12)
    gm.add_foes("Ogre", 1)
    gm.next("Start the fight")
    gm.next("Roll initiative", "6 1")
    attack = ann.stage.get_by_role("button", name="Attack")
    expect(attack).to_be_disabled()
    expect(ann.stage).to_contain_text("This is the move phase")
    ann.press("Attack", ann.stage, barred=True)
    expect(ann.refusal).to_contain_text("This is the move phase")
    expect(ann.refusal.get_by_role("button", name="Overrule")).to_be_hidden()

    gm.act_for("Brann")
    gm.press("Attack", gm.actions, barred=True)
    gm.press("Overrule")
    ann.sees("The GM overrules a rule.")
