"""A 3d6 hero's sheet as it is shown: each check with its exact chance, and what each knack does."""

from typing import NamedTuple

from rules.articles.article import Article
from rules.articles.spells import spell_article
from rules.engine import system_of
from rules.roll_under.numbers import percent
from rules.roll_under.sheet import HeroSheet
from rules.state.roll_under import Knack, Lock
from rules.table.barred import Barred
from rules.table.wording import signed
from vtt.screen.drawers.registry import Opened

_KNACKS = {"trait": "Traits", "manoeuvre": "Manoeuvres", "low_spell": "Low Magic", "high_spell": "High Magic"}
_MOST_MODIFIER = 5


class Adjustments(NamedTuple):
    """What the player has chosen for the next roll. It comes in the drawer's query."""

    attribute: str
    modifier: int
    trait: Knack | None
    situation: str
    blind: bool

    @property
    def total(self) -> int:
        return self.modifier + (self.trait.modifier if self.trait else 0)

    @property
    def words(self) -> str:
        parts = (
            self.attribute and f"with {self.attribute.capitalize()}",
            signed(self.modifier) if self.modifier else "",
            self.trait.name if self.trait else "",
            self.situation,
            "only the GM sees it" * self.blind,
        )
        return ", ".join(filter(None, parts))


class Check(NamedTuple):
    key: str
    score: int
    by: str
    target: int
    barred: Barred | None


class ShownKnack(NamedTuple):
    knack: Knack
    article: Article
    castable: bool


class ShownHero(NamedTuple):
    adjustments: Adjustments
    traits: list[tuple[str, str]]
    attributes: list[Check]
    skills: list[Check]
    saves: list[tuple[str, str]]
    save_modifier: int
    locks: list[Lock]
    knacks: dict[str, list[ShownKnack]]


def _modifier(text: str) -> int:
    try:
        return max(-_MOST_MODIFIER, min(int(text), _MOST_MODIFIER))
    except ValueError:
        return 0


def shown_hero(opened: Opened, creature: str, sheet: HeroSheet, *, editable: bool) -> ShownHero:
    view, query = opened.scene.view, opened.request.GET
    scores = {"body": sheet.body, "mind": sheet.mind, "perception": sheet.perception}
    traits = {each.id: each for each in sheet.knacks if each.kind == "trait" and each.modifier}
    chosen = Adjustments(
        attribute=query.get("by", "") if query.get("by") in ("body", "mind") else "",
        modifier=_modifier(query.get("at", "")),
        trait=traits.get(query.get("trait", "")),
        situation=query.get("in", "")[:60],
        blind=query.get("blind") == "true",
    )

    def check(key: str, score: int, by: str, rank: int, **tested: str) -> Check:
        fields = {"creature": creature, "situation": chosen.situation, "blind": chosen.blind, **tested}
        why = editable and opened.why_not("skill_check", **fields)
        return Check(key, score, by, scores[by] + rank + chosen.total, why or None)

    save_modifier, threats = _modifier(query.get("save", "")), system_of(view.book).saves
    card = view.cards.get(creature)
    castable = {each.key for each in card.spells} if card and editable else set()
    knacks = [ShownKnack(each, spell_article(view, each.id), each.id in castable) for each in sheet.knacks]
    return ShownHero(
        adjustments=chosen,
        traits=[(key, f"{each.name} {signed(each.modifier)}") for key, each in traits.items()],
        attributes=[check(key, score, key, 0, attribute=key) for key, score in scores.items()],
        skills=[
            check(skill, rank, chosen.attribute or view.book.rulings.attribute_for(skill), rank, skill=skill)
            for skill, rank in sheet.skills.items()
        ],
        saves=[
            (threat, f"{threats[threat]}: {by}, {percent(target + save_modifier)}")
            for threat, (by, target) in sheet.saves.items()
        ],
        save_modifier=save_modifier,
        locks=[each for each in sheet.locks if each.is_live(view.clock.day, view.clock.seconds)],
        knacks={title: [each for each in knacks if each.knack.kind == kind] for kind, title in _KNACKS.items()},
    )
