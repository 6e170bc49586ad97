"""A table for rule tests: a fixed cast, and dice that fall as the test says.

Every score is 10, everyone is level 1 with 10 HP and AC 9, and so every attack needs a 10.
A creature's id is its key in CAST, and an item's id is its ware.
"""

from itertools import count

import msgspec
import pytest

from rules.bx.characters.abilities import ABILITIES
from rules.bx.tables import stat_blocks
from rules.combat.attacks import Attack
from rules.combat.ending import EndFight
from rules.combat.rounds import Advance, StartFight
from rules.dice import Chance
from rules.engine import play
from rules.gear.wares import ware
from rules.health.hit_points import ChangeHp
from rules.health.saves import RollSave, owed_saves
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.bx import Adventurer, NaturalAttack, Prepared, StatBlock
from rules.state.creature import Creature
from rules.state.game import Game
from rules.state.items import Item
from rules.table.table import Person
from rules.visibility import view_for
from rules.visibility.lines import line_for, may_read

GM = Person("gm", "Greta", gm=True)
ANN, BEN, CAT = (Person(name.lower(), name, gm=False) for name in ("Ann", "Ben", "Cat"))
PEOPLE = (GM, ANN, BEN, CAT)
CAST = {
    "fighter": ("fighter", ANN, "sword"),
    "cleric": ("cleric", BEN, "mace"),
    "mage": ("magic_user", CAT, "dagger"),
    "thief": ("thief", CAT, "short_sword"),
}
# Faces for a saving throw. Neither is a critical.
PASS, FAIL = 19, 2
# Faces for initiative between the party and one other side.
PARTY_FIRST, FOES_FIRST = (6, 1), (1, 6)


class Script:
    """Both streams read one list, so a test gives dice in the order in which they are thrown."""

    def __init__(self, faces, tokens):
        self.faces, self.tokens = list(faces), tokens

    def face(self, sides):
        assert self.faces, f"The script has no die left for a d{sides}."
        face = self.faces.pop(0)
        assert 1 <= face <= sides, f"The script gives {face} for a d{sides}."
        return face

    def token(self):
        return f"t{next(self.tokens)}"


class Scene:
    def __init__(self, preset="house", **options):
        """An option's key is written with underscores: `Scene(high_ground="off")`."""
        self.game = Game(book=Book(preset, {key.replace("_", "-"): value for key, value in options.items()}))
        self.log, self.entries, self._tokens = [], [], count(1)
        for key, (character_class, player, weapon) in CAST.items():
            self._add(key, Adventurer(character_class, dict.fromkeys(ABILITIES, 10)), 10, is_character=True)
            self.game.owners[key] = player.seat
            self.give(key, weapon, equipped=True)

    def __getitem__(self, key):
        return self.game.creatures[key]

    # Setting the scene, without commands or dice.

    def _add(self, key, sheet, hp, **fields):
        order = len(self.game.creatures)
        self.game.creatures[key] = Creature(
            id=key, name=key.capitalize(), sheet=sheet, hp=hp, max_hp=hp, order=order, **fields
        )
        return self

    def foe(self, key="orc", *, like="", hp=10, side="Foes", hidden=False, falls=False, **stats):
        """A plain 1 HD monster with one 1d6 attack, or one `like` an entry of the bestiary."""
        plain = StatBlock(name=key.capitalize(), ac=9, morale=8, routines=((NaturalAttack("axe", "1d6"),),))
        sheet = msgspec.structs.replace(stat_blocks()[like] if like else plain, **stats)
        return self._add(key, sheet, hp, side=side, hidden=hidden, falls=falls)

    def set(self, key, **fields):
        """Write over fields of a creature, of its sheet, or its ability scores."""
        creature = self[key]
        for name, value in fields.items():
            if name in ABILITIES:
                creature.sheet.abilities[name] = value
            else:
                setattr(creature if hasattr(creature, name) else creature.sheet, name, value)
        return self

    def give(self, key, ware_key, number=1, **fields):
        kind = ware(self.game.book, ware_key)
        self[key].pack.items.append(Item(ware_key, kind.name, ware_key, number, weight=kind.weight, **fields))
        return self

    def prepare(self, key, *spells):
        return self.set(key, prepared=[Prepared(spell) for spell in spells])

    # Playing.

    def _play(self, command, script, by):
        # Through JSON, so that a test cannot send what a seat could not.
        command = msgspec.json.decode(msgspec.json.encode(command), type=type(command))
        return play(self.game, by, command, Chance(script, script), PEOPLE)

    def do(self, command, dice=(), by=GM):
        """Play a command that throws exactly these dice."""
        script = Script(dice, self._tokens)
        outcome = self._play(command, script, by)
        assert not script.faces, f"Dice left unthrown: {script.faces}."
        self.game, self.entries = outcome.game, outcome.entries
        self.log += outcome.entries
        return self

    def refused(self, command, dice=(), by=GM):
        with pytest.raises(Refusal) as caught:
            self._play(command, Script(dice, self._tokens), by)
        return caught.value

    def overrule(self, command, dice=()):
        return self.do(msgspec.structs.replace(command, overrule=True), dice)

    def start(self, initiative=None):
        """Start a fight. Without `initiative` it waits at the declarations."""
        self.do(StartFight())
        return self.advance(initiative) if initiative else self

    def advance(self, dice=()):
        return self.do(Advance(self.game.fight.token), dice)

    def end_turn(self):
        """Step through what is left of the acting side's turn, and stop at any save that closes it."""
        fight = self.game.fight
        place = (fight.round, fight.turn, "act")
        while (self.game.fight.round, self.game.fight.turn, self.game.fight.phase) == place:
            self.advance()
        return self

    def next_round(self, initiative=None):
        """Let the round run out, where no save is due."""
        number = self.game.fight.round
        while self.game.fight.round == number:
            self.advance()
        return self.advance(initiative) if initiative else self

    def end_fight(self, dice=(), **fields):
        return self.do(EndFight(self.game.fight.token, **fields), dice)

    def hurt(self, key, damage):
        return self.do(ChangeHp(key, f"-{damage}"))

    def save(self, *dice):
        """Roll the first save that is owed. Further dice are for what follows from it."""
        return self.do(RollSave(self.saves[0].token), dice)

    def attack(self, attacker, target, dice, weapon="", **situation):
        return self.do(attack(attacker, target, weapon, **situation), dice)

    # Looking.

    @property
    def saves(self):
        return owed_saves(self.game)

    def health(self, key):
        """Hit points, and the kind of fall if any."""
        creature = self[key]
        return creature.hp, creature.fall and creature.fall.kind

    def carried(self, key, ware_key):
        return sum(item.count for item in self[key].pack.items if item.ware == ware_key)

    def needs(self, attacker, target, weapon="", **situation):
        """The lowest face that hits, found by trying each. It changes nothing."""
        for face in range(2, 20):
            outcome = self._play(attack(attacker, target, weapon, **situation), Script([face, *[1] * 9], count()), GM)
            if any(entry.kind == "hit" for entry in outcome.entries):
                return face
        return 20

    def view(self, reader=GM):
        return view_for(self.game, reader)

    def read_by(self, reader):
        """All that someone has been able to read in the log, as one text."""
        lines = [line_for(entry, gm=reader.gm) for entry in self.log if may_read(entry.audience, reader)]
        return "\n".join(" ".join([line.text, line.result, *line.working, *line.secret]) for line in lines)


def attack(attacker, target, weapon="", **situation):
    return Attack([attacker], [target], weapon, {key.replace("_", "-"): int(n) for key, n in situation.items()})
