"""Through PgBouncer in transaction mode, where nothing outlives its transaction."""

import zipfile
from io import BytesIO

import pytest
from PIL import Image

from tests.conftest import started
from tests.server.client import Host
from tests.servers import Server
from tests.services import PgBouncer


@pytest.fixture(scope="module")
def pooled(postgres, tmp_path_factory):
    with (
        started(PgBouncer(postgres)) as bouncer,
        Server(tmp_path_factory.mktemp("data"), env={"DATABASE_URL": bouncer.new_database()}) as server,
        Host(server.url) as host,
    ):
        (gm,) = host.table()
        with gm.socket() as socket:
            socket.do("say", text="The stair goes down")
        yield server, gm
        assert server.errors == ""


def test_the_log_downloads(pooled):
    _, gm = pooled
    assert "The stair goes down" in gm.http.get(f"/t/{gm.id}/log.csv").raise_for_status().text


def test_a_campaign_exports_with_its_pictures(pooled):
    _, gm = pooled
    scores = dict.fromkeys(("str", "int", "wis", "dex", "con", "cha"), 10)
    gm.do("enter_character", name="Maud", character_class="fighter", level=1, scores=scores, hp=8)
    Image.new("RGB", (40, 40), "teal").save(picture := BytesIO(), "PNG")
    assert gm.upload(f"portrait/{gm.rows()['Maud']['id']}", {"picture": ("maud.png", picture.getvalue())})["ok"]
    archive = zipfile.ZipFile(BytesIO(gm.http.get(f"/t/{gm.id}/campaign.zip").raise_for_status().content))
    assert len([name for name in archive.namelist() if name.endswith(".webp")]) == 1


def test_a_backup_is_made_and_restored(pooled, tmp_path):
    server, gm = pooled
    before = gm.log()
    assert server.run("backup", tmp_path / "backup.sqlite3").returncode == 0
    gm.do("say", text="Too late")
    assert server.run("restore", tmp_path / "backup.sqlite3").returncode == 0
    assert gm.log() == before
