"""Writing in the party's journal. Each change makes a new version, and keeps the one before."""

from typing import Annotated, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from rules.log import EVERYONE, Entry
from rules.refusal import Refusal
from rules.state import things
from rules.state.journal import JournalPage, PageKind, QuestStatus, by_title, title_key
from rules.table.command import Id, Name
from rules.table.table import Person
from vtt.actions.merging import Wording, merged, together
from vtt.actions.write import AdminCommand, Write
from vtt.screen.journal.pages import LONGEST_PAGE
from vtt.screen.journal.quoting import quotation
from vtt.screen.markdown import every_token, note_tokens
from vtt.storage import journal, log

MOST_PAGES = 1_000
# A few lines can describe a table with thousands of empty cells.
MOST_TOKENS = 15_000
_FORMER_TITLES_KEPT = 5
_NEW = {"quest": "a quest", "person": "someone met", "place": "a place", "note": "a note"}
_ENDINGS = {"open": "is open again", "done": "is done", "failed": "has failed"}
_Version = Annotated[int, Meta(ge=0, le=1_000_000_000)]
_Value = TypeVar("_Value")


def _page(write: Write, page_id: str) -> JournalPage:
    if page_id not in write.game.journal:
        raise Refusal("That page is not in the journal.")
    return write.game.journal[page_id]


def _announce(write: Write, page: JournalPage, text: str, *, story: bool = False) -> None:
    write.log([Entry(audience=EVERYONE, kind="event", text=text, about=page.id, story=story)])


def _erase(write: Write, page: JournalPage) -> None:
    write.game = things.shallow_copy(write.game)
    del write.game.journal[page.id]
    write.statements.append(journal.erasing(write.campaign, page))


def _put(write: Write, actor: Person, page: JournalPage) -> JournalPage:
    if len(page.text) > LONGEST_PAGE:
        raise Refusal(f"That would take {page.title} past {LONGEST_PAGE:,} characters. Put some on another page.")
    if len(every_token(note_tokens(page.text))) > MOST_TOKENS:
        raise Refusal("That has too much formatting for one page. Make it two.")
    if old := write.game.journal.get(page.id):
        write.statements += journal.keeping(write.campaign, old)
    page = replace(page, version=page.version + 1, author=actor.name, at=write.at.isoformat(timespec="seconds"))
    write.game = things.shallow_copy(write.game)
    write.game.journal[page.id] = page
    return page


def _free_title(write: Write, old: JournalPage, title: str) -> str:
    """A page that comes back may find its title taken, and must come back all the same."""
    taken = {key for key, page in by_title(write.game.journal).items() if page.id != old.id}
    if title_key(title) in taken and not old.removed:
        raise Refusal(f"Another page is called {title}.")
    titles = (title, *(f"{title[:52]} ({number})" for number in range(2, len(taken) + 2)))
    return next(each for each in titles if title_key(each) not in taken)


def _revise(write: Write, actor: Person, old: JournalPage, new: JournalPage) -> None:
    new = replace(new, title=_free_title(write, old, new.title), removed=False)
    if new.title != old.title:
        new = replace(new, former_titles=(old.title, *old.former_titles)[:_FORMER_TITLES_KEPT])
    if new == old:
        return
    new = _put(write, actor, new)
    if old.removed:
        _announce(write, new, f"{actor.name} brings a page back to the journal: {new.title}.")
    if new.kind == "quest" and new.status != old.status:
        _announce(write, new, f"A quest {_ENDINGS[new.status]}: {new.title}.", story=True)


def _make_room(write: Write) -> None:
    if len(write.game.journal) < MOST_PAGES:
        return
    if not (removed := [page for page in write.game.journal.values() if page.removed]):
        raise Refusal(f"The journal has {MOST_PAGES:,} pages, which is the limit. Remove one first.")
    _erase(write, min(removed, key=lambda page: (page.at, page.id)))


def _add(write: Write, actor: Person, page: JournalPage, text: str) -> None:
    _revise(write, actor, page, replace(page, text=together(page.text, text)))
    _announce(write, page, f"{actor.name} adds to the journal: {page.title}.")


def _start(write: Write, actor: Person, page: JournalPage) -> None:
    """Two people who start the same page get one, with the words of both."""
    if not page.title:
        raise Refusal("Give the page a title.")
    if namesake := by_title(write.game.journal).get(title_key(page.title)):
        _add(write, actor, namesake, page.text)
        return
    _make_room(write)
    page = _put(write, actor, replace(page, id=write.dice.public.token()))
    words = f"{actor.name} puts {_NEW[page.kind]} in the journal: {page.title}."
    _announce(write, page, words, story=page.kind == "quest")


def _changed(given: _Value | None, base: _Value, now: _Value) -> _Value:
    return now if given is None or given == base else given


def _one_line(title: str) -> str:
    return " ".join(title.split())


class SaveJournalPage(AdminCommand):
    """Start a page, or save an edit that began from that `version` of it. What is left out stays as it is."""

    for_players = True
    lock_first = False
    page: Id = ""
    version: _Version = 0
    title: Name | None = None
    kind: PageKind | None = None
    status: QuestStatus | None = None
    text: Annotated[str, Meta(max_length=LONGEST_PAGE)] | None = None

    def carry_out(self, write: Write, actor: Person) -> None:
        title = _one_line(self.title) if self.title else None
        text = None if self.text is None else self.text.replace("\r\n", "\n")
        if not (now := write.game.journal.get(self.page)):
            kind, status = self.kind or "note", self.status or "open"
            page = JournalPage(id="", version=0, title=title or "", kind=kind, status=status, text=text or "")
            _start(write, actor, page)
            return
        # With no telling what the edit began from, it can take nothing away.
        base = journal.version(write.campaign, now, self.version) or replace(now, text="")
        text = now.text if text is None else merged(base.text, Wording(now.author, now.text), Wording(actor.name, text))
        title = _changed(title, base.title, now.title)
        if now.title not in (base.title, title):
            text = together(text, f"⟦{now.author}: this page is called {now.title}⟧")
        kind, status = _changed(self.kind, base.kind, now.kind), _changed(self.status, base.status, now.status)
        _revise(write, actor, now, replace(now, title=title, kind=kind, status=status, text=text))


class AddToJournal(AdminCommand):
    """Quote a line or a post that everyone saw, at the foot of the page with that `title`, or else of `page`."""

    for_players = True
    lock_first = False
    entry: Id
    page: Id = ""
    title: Name | None = None

    def carry_out(self, write: Write, actor: Person) -> None:
        if not (text := quotation(log.find(write.campaign, actor, self.entry))):
            raise Refusal("Only a line that everyone saw can go in the journal.")
        if self.title or not self.page:
            _start(write, actor, JournalPage(id="", version=0, title=_one_line(self.title or ""), text=text))
        else:
            _add(write, actor, _page(write, self.page), text)


class RemoveJournalPage(AdminCommand):
    """Anyone can bring it back."""

    for_players = True
    lock_first = False
    page: Id

    def carry_out(self, write: Write, actor: Person) -> None:
        if not (page := _page(write, self.page)).removed:
            _put(write, actor, replace(page, removed=True))
            _announce(write, page, f"{actor.name} removes a page from the journal: {page.title}.")


class RestoreJournalPage(AdminCommand):
    """Make an earlier version the newest. A removed page comes back."""

    for_players = True
    lock_first = False
    page: Id
    version: _Version

    def carry_out(self, write: Write, actor: Person) -> None:
        now = _page(write, self.page)
        if not (old := journal.version(write.campaign, now, self.version)):
            raise Refusal("That version is not kept.")
        namesake = by_title(write.game.journal).get(title_key(old.title))
        title = now.title if namesake else old.title
        _revise(write, actor, now, replace(now, title=title, kind=old.kind, status=old.status, text=old.text))


class EraseJournalPage(AdminCommand):
    """Erase a removed page and all its versions, as when a secret was pasted there."""

    lock_first = False
    page: Id

    def carry_out(self, write: Write, actor: Person) -> None:
        if not (page := _page(write, self.page)).removed:
            raise Refusal("Remove the page first.")
        _erase(write, page)
