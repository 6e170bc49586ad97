"""The statements of posts and of My characters, on each kind of database."""

import re

from tests.server.client import Host, post_form
from tests.servers import Server
from tests.web.furnished import picture


def test_a_private_posts_picture_is_its_readers_until_it_is_removed(tmp_path, backend):
    with Server(tmp_path, env=backend()) as server, Host(server.url) as host:
        gm, ann, bob = host.table("Ann", "Bob")
        sketch = ann.upload("post-picture", {"picture": picture()})["picture"]

        def statuses():
            return [each.http.get(f"/t/{each.id}/picture/{sketch}").status_code for each in (gm, ann, bob)]

        (line,) = ann.do("post", text="Mutiny. ![](1)", pictures=[sketch], to=[bob.id])["log"]
        ann.do("edit_post", entry=line["id"], text="Mutiny tonight. ![](1)", pictures=[sketch])
        assert statuses() == [404, 200, 200]
        ann.do("remove_post", entry=line["id"])
        assert statuses() == [404, 404, 404]
    assert server.errors == ""


def test_a_character_is_kept_at_home_once_and_brought_back(tmp_path, backend):
    with Server(tmp_path, env=backend()) as server, Host(server.url) as host:
        (gm,) = host.table()
        gm.do("instant_character", name="Wren")
        keep = f"/t/{gm.id}/keep-{gm.rows()['Wren']['id']}"
        (kept,) = {post_form(host.http, keep).raise_for_status().url.fragment for _ in range(2)}
        post_form(host.http, f"/t/{gm.id}/bring", character=kept.removeprefix("sheet/")).raise_for_status()
        assert len(set(re.findall(r"/story-(\w+)", host.http.get("/").text))) == 3
    assert server.errors == ""
