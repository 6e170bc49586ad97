"""The template environment."""

from collections.abc import Iterable, MutableMapping
from functools import cache, lru_cache
from typing import Any

import lucide.jinja
import msgspec
from django.template import engines
from django.templatetags.static import static
from django.urls import reverse
from django_htmx.jinja import htmx_script
from jinja2 import Environment, StrictUndefined, Template
from markupsafe import Markup, escape

from rules.bx.monsters.particulars import particulars
from rules.bx.monsters.spells import is_caster
from rules.clock.dates import short_date
from rules.reference import all_rules
from rules.roll_under.numbers import percent
from rules.table.barred import Barred
from rules.table.command import Command
from rules.table.wording import counted, figure, listed, signed
from vtt.screen.journal.pages import pages_linked, with_pages
from vtt.screen.journal.quoting import is_quotable
from vtt.screen.look_form import look_form_of
from vtt.screen.posts import post_html
from vtt.screen.results import dice_in
from vtt.screen.terms import term, with_terms
from vtt.screen.tokens import token_badges, token_classes


def sends(command: Command | str, **fields: object) -> Markup:
    """The attribute that makes a button or a form send a command. A form adds its fields to it."""
    data = command if isinstance(command, Command) else {"command": command, **fields}
    return Markup(f'data-command="{escape(msgspec.json.encode(data).decode())}"')


@lru_cache(256)
def barred(why: Barred | None) -> Markup:
    """The attributes of a button or a choice that would be refused. Pressing it gives the reason, and no more."""
    if not why:
        return Markup()
    data = msgspec.json.encode(why).decode()
    return Markup(' aria-disabled="true" title="{}" data-barred="{}"').format(why.reason, data)


@cache
def icon(name: str) -> Markup:
    return Markup(lucide.jinja.lucide(name, size=16, **{"class": "icon", "aria_hidden": "true"}))


def rule_title(slug: str) -> str:
    """A log outlives releases, and may cite a rule that this one lacks."""
    return all_rules()[slug].title if slug in all_rules() else slug


def named(things: Iterable[Any], key: str = "id") -> list[tuple[str, str]]:
    """Choices for a menu."""
    return [(getattr(each, key), each.name) for each in things]


def signs(numbers: Iterable[int]) -> list[tuple[int, str]]:
    return [(number, signed(number) if number else "No modifier") for number in numbers]


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own chain of mappings is walked, in Python, at every render and every import."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    env = _Environment(**{**options, "undefined": StrictUndefined}, trim_blocks=True, lstrip_blocks=True)
    # Every render copies the globals, so there are few of them.
    env.globals = {
        "range": range,
        "sends": sends,
        "barred": barred,
        "icon": icon,
        "static": static,
        "url": lambda name, *args: reverse(name, args=args),
        "htmx_script": htmx_script,
    }
    env.filters.update(
        {each.__name__: each for each in (counted, figure, listed, named, percent, rule_title, signed, signs)}
    )
    env.filters.update(particulars=particulars, look_form_of=look_form_of, post_html=post_html, dice_in=dice_in)
    env.filters.update(term=term, with_terms=with_terms, token_badges=token_badges, token_classes=token_classes)
    env.filters.update(with_pages=with_pages, pages_linked=pages_linked, short_date=short_date)
    env.tests.update(caster=is_caster)
    env.filters["builtins"] = msgspec.to_builtins
    env.tests["quotable"] = is_quotable
    return env


@cache
def template(name: str) -> Template:
    found: Template = engines["jinja2"].env.get_template(name)  # type: ignore[attr-defined]
    return found
