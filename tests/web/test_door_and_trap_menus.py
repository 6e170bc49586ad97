from tests.web.map_cases import MapWorld
from tests.web.trap_cases import at_the_door, listed_door, trap


def fetch(w, who, address):
    return w.client(who).get(f"/t/{w.seats[who].id}/{address}")


def test_only_the_gms_menu_says_what_holds_a_door(monkeypatch):
    w = MapWorld(monkeypatch)
    door = at_the_door(w)
    address = f"menu/nobody/door-{door['border']}"
    before = fetch(w, "ann", address).text
    w.do("gm", "fasten_door", **door, barred=True)
    assert "Force" in before
    assert fetch(w, "ann", address).text == before
    assert "It is barred" in fetch(w, "gm", address).text


def test_a_trap_has_a_menu_for_players_once_it_is_found(monkeypatch):
    w = MapWorld(monkeypatch)
    found = trap(w)
    address = f"menu/nobody/trap-{found['feature']}"
    assert fetch(w, "ann", address).status_code == 404
    assert "Spring on Brann" in fetch(w, "gm", address).text
    assert "Sets itself again" in fetch(w, "gm", f"drawer/trap/{found['feature']}").text
    w.do("gm", "show_feature", **found)
    assert "Spring" not in fetch(w, "ann", address).text
    assert "armed" in fetch(w, "ann", address).text


def test_a_listed_door_is_a_button_in_its_place(monkeypatch):
    w = MapWorld(monkeypatch)
    door = listed_door(w)["door"]
    assert "shut, locked" in fetch(w, "gm", f"drawer/doors/{w.game.crawl.place}").text
    assert f'data-menu="door-d{door}"' in fetch(w, "ann", "").text
    assert "Listen" in fetch(w, "ann", f"menu/nobody/door-d{door}").text
