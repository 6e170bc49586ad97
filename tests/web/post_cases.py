"""The cases of posts."""

from tests.web.cases import case, on, plain


@case("post:to some only", secret=True, undoable=False)
def to_bob(w):
    return "gm", {"text": "Psst. [[1d20]]", "npc": "The miller", "to": [w.seats["bob"].id]}


def about_a_post(who, *, private=False, **fields):
    def prepare(w):
        to = {"to": [w.seats["bob"].id]} if private else {}
        return who, {"entry": w.do("gm", "post", text="A knock. [[1d6]]", **to).log[0].id, **fields}

    return prepare


case("post", on("ann", "Brann", text="Brann *swings*.\n\n[[1d20+2]]{Attack}"), undoable=False)
case("post:out of character", plain("bob", text="Away until Friday."), undoable=False)
case("edit_post", about_a_post("gm", text="Two knocks. [[1d6]]"), undoable=False)
case("edit_post:in private", about_a_post("gm", private=True, text="Two. [[1d6]]"), secret=True, undoable=False)
case("remove_post", about_a_post("gm"), undoable=False)
case("remove_post:in private", about_a_post("gm", private=True), secret=True, undoable=False)
