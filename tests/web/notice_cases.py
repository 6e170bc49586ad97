"""Discord and the outbox. The address passes the guard, and nothing in these cases sends."""

from tests.web.cases import case, plain

WEBHOOK = "https://discord.com/api/webhooks/1/not-a-real-token"


def connect(w):
    w.do("gm", "connect_discord", address=WEBHOOK)


case("connect_discord", plain("gm", address=WEBHOOK, thread="5"), undoable=False)
case("disconnect_discord", plain("gm", connect), undoable=False)
case("try_discord", plain("gm", connect), secret=True, undoable=False)
case("set_discord_user", plain("ann", connect, user="123456789012345678"), undoable=False)
case("set_discord_user: another's", plain("bob", connect, user="123456789012345678"), secret=True, undoable=False)
case("resume_notices", plain("gm"), secret=True, undoable=False)
case("dismiss_push_trouble", plain("gm"), secret=True, undoable=False)
