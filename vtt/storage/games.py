"""Rows to a game, and a game's changes back to rows."""

from collections.abc import Iterable

from django.db.models import QuerySet

from rules.state import things
from rules.state.creature import Creature, Sheet
from rules.state.game import Game
from vtt.models import Character, Thing
from vtt.storage.sql import Statement

_SAVE_CHARACTER = """
    INSERT INTO vtt_character (campaign_id, "key", owner_id, name, sheet, notes, in_play)
    VALUES (%s, %s, %s, %s, %s, %s, %s)
    ON CONFLICT (campaign_id, "key") DO UPDATE SET owner_id = excluded.owner_id, name = excluded.name,
        sheet = excluded.sheet, notes = excluded.notes, in_play = excluded.in_play
"""
_SAVE_THING = """
    INSERT INTO vtt_thing (campaign_id, "key", data) VALUES (%s, %s, %s)
    ON CONFLICT (campaign_id, "key") DO UPDATE SET data = excluded.data
"""
_DROP_THING = 'DELETE FROM vtt_thing WHERE campaign_id = %s AND "key" = %s'


def _put_characters(game: Game, rows: QuerySet[Character]) -> None:
    for key, owner, sheet, notes in sorted(rows.values_list("key", "owner_id", "sheet", "notes")):
        if sheet:
            game.creatures[key] = things.from_image(things.creature_key(key), sheet)
        game.owners[key] = owner or ""
        if notes:
            game.notes[key] = notes


def load(campaign_id: str) -> Game:
    """What is in play: the graveyard stays on disk. Sorted, as PostgreSQL's own order shifts with each write."""
    stored = dict(Thing.objects.filter(campaign_id=campaign_id).values_list("key", "data"))
    game = Game(book=things.from_image("book", stored.pop("book")))
    for key, data in sorted(stored.items()):
        things.put(game, key, things.from_image(key, data))
    _put_characters(game, Character.objects.filter(campaign_id=campaign_id, in_play=True))
    _share_stat_blocks(game)
    return game


def _share_stat_blocks(game: Game) -> None:
    """Each monster's row holds its stat block. Twelve goblins need only one in memory."""
    first: dict[str | None, Sheet] = {}
    for creature in game.creatures.values():
        if creature.sheet.__struct_config__.frozen:
            creature.sheet = first.setdefault(things.image(creature.sheet), creature.sheet)


def with_shelved(campaign_id: str, game: Game, keys: Iterable[str]) -> Game:
    """`game` with those of `keys` that are in the graveyard, and the owners of those that Redo may bring back."""
    wanted = [key.partition("/")[2] for key in keys if key.startswith("creatures/") and not things.get(game, key)]
    if not wanted:
        return game
    game = things.shallow_copy(game)
    _put_characters(game, Character.objects.filter(campaign_id=campaign_id, key__in=wanted))
    return game


def graveyard(campaign_id: str, start: int = 0, stop: int | None = None) -> list[Creature]:
    """The youngest first."""
    rows = Character.objects.filter(campaign_id=campaign_id, in_play=False, sheet__isnull=False).order_by("-id")
    # A quotation mark within someone's text is escaped, so only the field itself matches.
    kept = rows.exclude(sheet__contains='"deleted":true').values_list("key", "sheet")[start:stop]
    buried = (things.from_image(things.creature_key(key), sheet) for key, sheet in kept)
    return [each for each in buried if not each.deleted]


def changes(campaign_id: str, before: Game, after: Game, changed: list[str]) -> list[Statement]:
    """What it takes to store `after`, out of which the newly buried are then taken."""
    reassigned = [
        things.creature_key(key)
        for key, owner in after.owners.items()
        if (owner, after.notes.get(key)) != (before.owners.get(key), before.notes.get(key))
    ]
    characters, others, gone = [], [], []
    for key in dict.fromkeys([*changed, *reassigned]):
        old, new = things.get(before, key), things.get(after, key)
        if isinstance(either := new or old, Creature) and either.is_character:
            characters.append(_character_row(campaign_id, after, either, exists=new is not None))
        elif (data := things.image(new)) is None:
            gone.append((campaign_id, key))
        else:
            others.append((campaign_id, key, data))
    for key in list(after.owners):
        if key not in after.creatures or after.creatures[key].buried:
            for shelf in (after.creatures, after.owners, after.notes):
                shelf.pop(key, None)
    return [Statement(_SAVE_CHARACTER, characters), Statement(_SAVE_THING, others), Statement(_DROP_THING, gone)]


def _character_row(campaign_id: str, game: Game, creature: Creature, *, exists: bool) -> tuple[object, ...]:
    owner, notes = game.owners.get(creature.id) or None, game.notes.get(creature.id, "")
    sheet, in_play = things.image(creature) if exists else None, exists and not creature.buried
    return campaign_id, creature.id, owner, creature.name, sheet, notes, in_play
