"""The cases of hiring, wages, upkeep, activities and the calendar."""

from rules.town.applicants import job_market
from tests.web.cases import case, clocked, hire, on, plain
from tests.web.roll_under_cases import ThreeD6World


def funded(w):
    w.do("gm", "set_options", options={"wages": "on", "upkeep": "on"})
    w.do("gm", "set_coins", holder=w.id("Brann"), coins={"gp": 200})


def applicant(w, trade="guard", **fields):
    w.do("gm", "add_applicant", trade=trade, **fields)
    return job_market(w.game).applicants[-1].id


def offer(trade, faces, **fields):
    def prepare(w):
        funded(w)
        return "ann", {"employer": w.id("Brann"), "applicant": applicant(w, trade, **fields), "faces": faces}

    return prepare


def archers(w):
    funded(w)
    key = applicant(w, "archer", count=4)
    w.do("gm", "make_offer", employer=w.id("Brann"), applicant=key, accept=True)
    return key


def owed_wages(w):
    funded(w)
    w.do("gm", "make_offer", employer=w.id("Brann"), applicant=applicant(w, name="Wat"), accept=True)
    w.do("gm", "set_terms", hireling=w.id("Wat"), owed=250)


def blooded(w):
    owed_wages(w)
    w.do("gm", "edit_sheet", creature=w.id("Wat"), xp=10)


def owed_upkeep(w):
    funded(w)
    w.do("gm", "set_upkeep", creature=w.id("Brann"), owed=300)


def carousing(w):
    w.do("ann", "begin_activity", creature=w.id("Brann"), text="Carousing", days=2)


def event(w, **fields):
    text = "The cult meets" if fields.get("secret") else "Market day"
    w.do("gm", "add_calendar_event", text=text, day=w.game.clock.day + 1, **fields)
    return next(key for key, each in w.game.calendar_events.items() if each.text == text)


def household(w):
    """One of everything."""
    archers(w), applicant(w), owed_wages(w), owed_upkeep(w), carousing(w), event(w, every=7), event(w, secret=True)
    w.do("gm", "set_calendar", months="Thaw 30, Seedtime 28", weekdays="Sun, Moon, Star")


case("ask_for_retainers", on("ann", "Brann", "employer", before=funded))
case("post_notice", on("ann", "Brann", "employer", before=funded, trade="sage"))
case("add_applicant", plain("gm", trade="spy", name="The Magpie", wage=600))
case("send_applicant_away", lambda w: ("gm", {"applicant": applicant(w)}))
case("set_ill_will", plain("gm", ill_will=2))
case("make_offer", offer("guard", [6, 6]))
case("make_offer:taken badly", offer("fighter", [1, 1]))
case("make_offer:mercenaries", offer("archer", [6, 5], count=10))
case("make_offer:3d6", offer("porter", [6, 6]), world=ThreeD6World)
case("pay_wages", on("ann", "Wat", "hireling", before=owed_wages))
case("set_terms", on("gm", "Wat", "hireling", before=hire, wage="200", share="100"))
case("set_terms:loyalty", on("gm", "Wat", "hireling", before=hire, loyalty=-2, quitting=True), secret=True)
case("check_loyalty:mercenaries", lambda w: ("gm", {"creature": archers(w)}), secret=True, undoable=False)
case("review_retainers", plain("gm", before=hire, faces=[6, 6]), secret=True)
case("dismiss_hireling", on("ann", "Wat", "hireling", before=owed_wages))
case("dismiss_hireling:mercenaries", lambda w: ("ann", {"hireling": archers(w)}))
case("set_upkeep", on("ann", "Brann", standard="fine"))
case("pay_upkeep", on("ann", "Brann", before=owed_upkeep))
case("begin_activity", on("ann", "Brann", before=funded, text="Carousing", days=3, cost=20))
case("drop_activity", on("ann", "Brann", before=carousing))
case("set_calendar", plain("gm", months="Thaw 30, Seedtime 28", month="Seedtime", day=3, year=412))
case("add_calendar_event", plain("gm", text="Market day", day=9, every=7))
case("add_calendar_event:secret", plain("gm", text="The cult meets", day=9, secret=True), secret=True)
case("remove_calendar_event", lambda w: ("gm", {"event": event(w)}))
case("remove_calendar_event:secret", lambda w: ("gm", {"event": event(w, secret=True)}), secret=True)
case("pass_days:with a household", clocked(before=household, days=3))
case("field_troops", lambda w: ("gm", {"hireling": archers(w), "count": 2}))
case("take_class", on("ann", "Wat", before=blooded, character_class="fighter", faces=[6]))
