"""The lobby lists the characters of a campaign that has not been opened since an upgrade, and leaves it so."""

import sqlite3
from contextlib import closing

from tests.saves.campaign import GAMES
from tests.saves.test_frozen import every_format, expected, thaw_database
from tests.server.client import browser
from tests.servers import Server


@every_format
def test_its_characters_are_in_the_lobby_before_it_is_opened(folder, tmp_path):
    tokens = thaw_database(folder, path := tmp_path / "rushlight.sqlite3")
    with Server(tmp_path) as server, browser(server.url) as http:
        for game in GAMES:
            for each in expected(folder, game):
                http.get(f"/s/{tokens[each['seat']]}/", follow_redirects=False)
        lobby = http.get("/").text
    with closing(sqlite3.connect(path)) as database:
        keys = [key for (key,) in database.execute("SELECT key FROM vtt_character WHERE sheet IS NOT NULL")]
        formats = database.execute("SELECT DISTINCT format FROM vtt_campaign").fetchall()
    assert keys
    assert [key for key in keys if f"story-{key}" not in lobby] == []
    assert formats == [(int(folder.name.removeprefix("format-")),)]
