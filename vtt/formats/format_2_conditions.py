"""Conditions and owed saves, from flat fields and display names to effects."""

from vtt.formats.upgrade import Json, SavedGame

# By name, which is also the key: what it bars, and its tags.
_KINDS = {
    "afraid": (["attack", "cast"], ["fear", "mind", "subdued"]),
    "asleep": (["act"], ["sleep"]),
    "blind": (["see"], ["blindness"]),
    "charmed": ([], ["charm", "mind", "subdued"]),
    "entangled": (["move", "attack", "cast"], ["entangled", "subdued"]),
    "exhausted": ([], ["exhaustion"]),
    "held": (["act"], ["hold", "paralysis"]),
    "invisible": (["be_seen"], ["invisibility"]),
    "paralysed": (["act"], ["paralysis"]),
    "petrified": (["act"], ["petrification"]),
    "prone": ([], []),
    "turned": (["attack"], ["turned", "subdued"]),
    "unconscious": (["act"], ["unconsciousness"]),
    "weary": ([], ["weariness"]),
}
_BY_NAME: dict[str, Json] = {"infravision": {"infravision": 60}, "read languages": {"grants": ["read_languages"]}}


def _modifiers(old: Json) -> list[Json]:
    figures: Json = {
        key: old.pop(key) for key in ("attack", "damage", "defence", "saves", "extra_damage") if key in old
    }
    figures |= _BY_NAME.get(old["name"].lower(), {})
    if figures.get("extra_damage"):
        figures["blows"] = ["magic"]
    wards = zip(old.pop("ward", None) or (), ("missile", "melee"), strict=False)
    found = [figures] * bool(figures) + [{"armour_class": ac, "against": [blow]} for ac, blow in wards]
    return [{"effect": "modifier", **each} for each in found]


def _condition(old: Json) -> None:
    old.pop("helpless", None)
    old["effects"] = _modifiers(old)
    if (key := old["name"].lower()) in _KINDS:
        old["key"], (old["bars"], old["tags"]) = key, _KINDS[key]


def _hazard(old: Json) -> None:
    effects, halves = [], old.pop("halves", False)
    if damage := old.pop("damage", 0):
        effects.append({"effect": "damage", "dice": str(damage), "on_save": "half" if halves else "none"})
    if condition := old.pop("condition", None):
        effects.append(
            {"effect": "condition", "condition": condition["name"], "hidden": condition.get("hidden", False)}
        )
        effects += _modifiers(condition)
        old["until"] = condition.get("until")
    if old.pop("kills", False):
        effects.append({"effect": "death"})
    old["effects"] = effects


def conditions_to_effects(game: SavedGame) -> None:
    for creature in game.shelf("creatures").values():
        for condition in creature.get("conditions", ()):
            _condition(condition)
    for prompt in game.shelf("prompts").values():
        if "hazard" in prompt:
            _hazard(prompt["hazard"])
