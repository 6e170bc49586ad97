"""Writing, editing and removing posts. Like chat, they are outside undo."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules import log as entries
from rules.party.posts import require_same_rolls, write_post
from rules.refusal import Forbidden, Refusal
from rules.table.command import Id, Ids
from rules.table.table import Person, Table
from vtt.actions import steps
from vtt.actions.write import AdminCommand, Write
from vtt.notify.discord import webhook
from vtt.screen.posts import checked_pictures, post_words, with_picture_ids
from vtt.storage import log, post_pictures
from vtt.storage.log import Logged

MOST_EDITS = 50
Markdown = Annotated[str, Meta(min_length=1, max_length=10_000)]


class Post(AdminCommand):
    """Post Markdown to the log, rolling each [[1d20+2]] in it.

    It is in character as a `creature` of the sender's or, for the GM, as a named `npc`. With `to`, only those seats
    and the sender read it. `audience` is for forms, which always send `to`: it must agree. In the text, `![](1)`
    places the first of `pictures`.
    """

    for_players, lock_first = True, False
    text: Markdown
    creature: Id = ""
    npc: Annotated[str, Meta(max_length=60)] = ""
    to: Ids | None = None
    audience: Literal["everyone", "some"] | None = None
    pictures: Ids = []

    @property
    def markdown(self) -> str:
        return with_picture_ids(self.text, self.pictures)

    def carry_out(self, write: Write, actor: Person) -> None:
        pictures = checked_pictures(self.markdown)
        steps.play(write, actor, self)
        key = next(each.entry.id for each in write.written if each.entry.post)
        write.statements.append(post_pictures.attaching(write.campaign, actor, pictures, key))

    def run(self, t: Table) -> None:
        if self.audience == "everyone" and self.to:
            raise Refusal("Nothing was posted: it is marked both for everyone and for some only.")
        to = {"everyone": None, "some": self.to or [], None: self.to}[self.audience]
        write_post(t, self.markdown, post_words(self.markdown), creature=self.creature, npc=self.npc, to=to)


def _standing(write: Write, actor: Person, key: str) -> tuple[Logged, entries.Post]:
    """A post that the actor may not read, and none at all, answer alike."""
    logged = log.find(write.campaign, actor, key)
    if not logged or not logged.entry.post:
        raise Refusal("There is no such post.")
    if logged.entry.post.removed_by:
        raise Refusal("That post has been removed.")
    return logged, logged.entry.post


class EditPost(AdminCommand):
    """Reword a post of your own. Its readers can see what it said before, and its rolls must stay as they are."""

    for_players, lock_first = True, False
    entry: Id
    text: Markdown
    pictures: Ids = []

    def carry_out(self, write: Write, actor: Person) -> None:
        logged, post = _standing(write, actor, self.entry)
        if post.seat != actor.seat:
            raise Forbidden("Only its author can edit a post.")
        markdown = with_picture_ids(self.text, self.pictures)
        if markdown == post.markdown:
            return
        if len(post.earlier) >= MOST_EDITS:
            raise Refusal(f"A post may be edited {MOST_EDITS} times.")
        require_same_rolls(post, markdown)
        write.statements.append(post_pictures.attaching(write.campaign, actor, checked_pictures(markdown), self.entry))
        was = entries.Wording(post.markdown, post.edited or logged.line(gm=False).at)
        post = replace(post, markdown=markdown, edited=log.iso_time(write.at), earlier=[*post.earlier, was])
        write.amend(logged._replace(entry=replace(logged.entry, text=post_words(markdown), post=post)))


class RemovePost(AdminCommand):
    """Take away a post's words and pictures for good. Its rolls stay, with the name of whoever removed it.

    The GM may remove any that they can read, and an author one of their own that has no rolls.
    """

    for_players, lock_first = True, False
    entry: Id

    def carry_out(self, write: Write, actor: Person) -> None:
        logged, post = _standing(write, actor, self.entry)
        if not post.may_be_removed_by(actor.seat, gm=actor.gm):
            raise Forbidden("Only the GM can remove someone else's post, or one with a roll in it.")
        if logged.entry.audience.everyone:
            first = replace(logged.entry, text=post_words(post.earlier[0].markdown)) if post.earlier else logged.entry
            write.statements.append(webhook.withdrawal(write.campaign, logged._replace(entry=first)))
        post = replace(post, markdown="", edited=log.iso_time(write.at), earlier=[], removed_by=actor.name)
        text = f"This post was removed by {actor.name}."
        write.amend(logged._replace(entry=replace(logged.entry, text=text, post=post, story=False)))
        write.statements.append(post_pictures.deletion(write.campaign, self.entry))
