"""A campaign's own spells, and the book's that it changed, from flat fields to powers."""

from vtt.formats.upgrade import Json, SavedGame

_MODIFIERS = {"attack": "attack", "damage_bonus": "damage", "defence": "defence", "saves": "saves"}
_FLAT = (
    *_MODIFIERS,
    *("heals", "damage", "damage_per_level", "missiles", "save", "halves", "save_modifier", "lone_save_modifier"),
    *("condition", "hit_dice", "most_hit_dice", "kills", "extra_damage", "ward", "special"),
)
# What the book's spells have that no flat field could say, by the end of their keys.
_ONLY = {"_person": ["person"]}
_TAGS = {"fire_ball": ["fire"], "lightning_bolt": ["lightning"]}


def _special(old: Json, spell: Json) -> list[Json]:
    special: dict[str, Json] = {
        "neutralise": {"effect": "cure", "of": ["poison"]},
        "purify": {"effect": "provide", "ware": "bandage", "out_of": "used_bandage"},
        "light": {"effect": "light", "radius": 15 if spell.get("duration", "")[:1].isdigit() else 30},
        "detect": {"effect": "reveal", "what": "magic", "feet": 60},
    }
    return [special[old["special"]]] if old.get("special") else []


def _effects(old: Json, spell: Json) -> list[Json]:
    found = _special(old, spell)
    if old.get("heals"):
        found.append({"effect": "heal", "dice": old["heals"]})
    if old.get("kills"):
        found.append({"effect": "death"})
    if old.get("damage"):
        kind, on_save = "missiles" if old.get("missiles") else "damage", "half" if old.get("halves") else "none"
        per_level = old.get("damage_per_level", False)
        found.append({"effect": kind, "dice": old["damage"], "per_level": per_level, "on_save": on_save})
    if old.get("condition"):
        found.append({"effect": "condition", "condition": old["condition"][:60]})
    figures: Json = {new: old[key] for key, new in _MODIFIERS.items() if old.get(key)}
    if old.get("extra_damage"):
        figures |= {"extra_damage": old["extra_damage"], "blows": ["magic"]}
    wards = zip(old.get("ward") or (), ("missile", "melee"), strict=False)
    lasting = [figures] * bool(figures) + [{"armour_class": ac, "against": [blow]} for ac, blow in wards]
    return found + [{"effect": "modifier", **each} for each in lasting]


def _power(old: Json, spell: Json, effects: list[Json]) -> Json:
    key = spell["key"]
    targets: Json = {"who": {"self": "self", "touch": "one"}.get(spell.get("range", ""), "some")}
    targets["only"] = next((kinds for end, kinds in _ONLY.items() if key.endswith(end)), [])
    if old.get("hit_dice"):
        most = old.get("most_hit_dice", 0)
        targets |= {"hit_dice": old["hit_dice"], "never": ["undead"]}
        targets |= {"most_hd": most + 0.8} if old.get("kills") else {"most_hd": most, "lone_hd": most + 0.1}
    saves: Json = {name: old[name] for name in ("save", "save_modifier", "lone_save_modifier") if name in old}
    tags = next((tags for end, tags in _TAGS.items() if key.endswith(end)), [])
    return {"targets": targets, "tags": tags, "effects": effects, **saves}


def spells_to_powers(game: SavedGame) -> None:
    """One of the book's that had no figures is left with no powers, and so takes the book's."""
    for spell in game.get("book", {}).get("spells", {}).values():
        old = {name: spell.pop(name) for name in _FLAT if name in spell}
        effects = _effects(old, spell)
        if not effects and old.get("save") and spell["key"].startswith("own_"):
            effects = [{"effect": "condition"}]
        if effects:
            spell["powers"] = [_power(old, spell, effects)]
