"""The party's journal."""

from tests.web.cases import case, plain


def page(w, title="Old Tom", text="He sells rope.", who="ann", **fields):
    return w.do(who, "save_journal_page", title=title, text=text, **fields).log[0].about


def edited(w):
    key = page(w)
    w.do("bob", "save_journal_page", page=key, version=1, text="He sells rope and [[lamp oil]].")
    return key


def removed(w):
    w.do("bob", "remove_journal_page", page=(key := page(w)))
    return key


def said(w):
    return w.do("bob", "say", text="Ask Old Tom").log[0].id


case("save_journal_page", plain("ann", title="Find the mule", kind="quest", text="<b>Soon</b>"), undoable=False)
case(
    "save_journal_page:merged",
    lambda w: ("ann", {"page": edited(w), "version": 1, "text": "Tom sells rope."}),
    undoable=False,
)
case("add_to_journal", lambda w: ("ann", {"page": page(w), "entry": said(w)}), undoable=False)
case("remove_journal_page", lambda w: ("ann", {"page": page(w)}), undoable=False)
case("restore_journal_page", lambda w: ("ann", {"page": edited(w), "version": 1}), undoable=False)
case("erase_journal_page", lambda w: ("gm", {"page": removed(w)}), undoable=False)
