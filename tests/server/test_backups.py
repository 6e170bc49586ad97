"""Backing up and restoring, while people play."""

import shutil
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.server.client import Host
from tests.server.conftest import QUICK_HEARTBEAT, Table
from tests.server.test_limits import portrait_for
from tests.servers import ROOT, Server

LATER = """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("vtt", "{last}")]
    operations = [migrations.AddField("campaign", "motto", models.TextField(null=True))]
"""


@pytest.fixture(scope="module")
def playing(backend, tmp_path_factory):
    """A server of its own, since a restore takes every table back."""
    with Server(tmp_path_factory.mktemp("data"), env=QUICK_HEARTBEAT | backend()) as server, Host(server.url) as host:
        table = Table(*host.table("Robin", "Sam"))
        table.start_fight()
        portrait_for(table.robin, "Maud")
        yield server, table


def succeeds(run):
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout


def test_a_backup_made_during_play_is_whole_and_open_pages_follow_its_restoring(playing):
    server, (gm, robin, _) = playing
    ogre = gm.rows()["Ogre"]["id"]
    gm.do("edit_foe", creature=ogre, max_hp=9999)
    gm.do("change_hp", creature=ogre, change="9999", overrule=True)
    lines = len(gm.whole_log())
    with ThreadPoolExecutor(1) as thread, robin.socket() as socket:
        backup = thread.submit(server.run, "backup")
        while not backup.done():
            gm.do("change_hp", creature=ogre, change="-1")
        file = Path(succeeds(backup.result()).strip())
        gm.do("say", text="After the backup")
        gm.do("change_hp", creature=ogre, change="-1")
        assert "before-restore" in succeeds(server.run("restore", file))
        socket.until(lambda message: message.get("epoch", socket.hello["epoch"]) != socket.hello["epoch"])
        assert "After the backup" not in gm.log()
        assert 9999 - gm.rows()["Ogre"]["hp"] == len(gm.whole_log()) - lines
        gm.do("undo", step=gm.scene()["last_step"]["handle"])
        socket.do("say", text="We play on")
        assert socket.frame_with("We play on")["epoch"] == robin.snapshot()["epoch"]
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_backup_moves_a_server_to_the_other_database(playing, postgres, tmp_path):
    server, table = playing
    succeeds(server.run("backup", tmp_path / "moving"))
    database = {} if "DATABASE_URL" in server.env else {"DATABASE_URL": postgres.new_database()}
    other = Server(tmp_path / "new", env=QUICK_HEARTBEAT | database)
    succeeds(other.run("restore", tmp_path / "moving"))
    with other:
        gm = table.gm.through(other.url)
        assert (gm.scene(), gm.whole_log()) == (table.gm.scene(), table.gm.whole_log())
        picture = f"/t/{gm.id}/picture/{gm.rows()['Maud']['portrait']}"
        assert gm.http.get(picture).raise_for_status().content == table.gm.http.get(picture).content
        gm.do("say", text="A new home")
        assert gm.log()[-1] == "A new home"


def test_a_bad_file_is_refused_and_changes_nothing(playing, tmp_path):
    server, table = playing
    before, good = table.gm.snapshot(), tmp_path / "good"
    succeeds(server.run("backup", good))
    assert server.run("backup", good).stderr.endswith("is there already. Name a new file.\n")
    (tmp_path / "cut").write_bytes(good.read_bytes()[:50_000])
    with closing(sqlite3.connect(shutil.copy(good, tmp_path / "newer"))) as newer, newer:
        newer.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('vtt', '9999_later', '2030-01-01')")
    for name, error in (("cut", "is damaged"), ("newer", "newer Rushlight")):
        run = server.run("restore", tmp_path / name)
        assert (run.returncode, error in run.stderr, run.stderr.count("\n")) == (1, True, 1), run.stderr
    assert table.gm.snapshot() == before


def test_an_upgrade_is_preceded_by_a_backup_of_the_old_schema(playing, tmp_path):
    server, table = playing
    assert not list(server.data.glob("backups/before-upgrade-*"))
    # The next release: the same migrations, and one more.
    shutil.copytree(ROOT / "vtt/migrations", tmp_path / "later")
    last = max((tmp_path / "later").glob("0*.py")).stem
    (tmp_path / "later/9999_motto.py").write_text(LATER.format(last=last))
    (tmp_path / "next_release.py").write_text(
        "from tests.server.settings import *\nMIGRATION_MODULES = {'vtt': 'later'}"
    )
    env = server.env | {"DJANGO_SETTINGS_MODULE": "next_release", "PYTHONPATH": str(tmp_path)}
    with Server(server.data, env=env) as upgraded:
        (file,) = server.data.glob("backups/before-upgrade-*")
        assert str(file) in upgraded.errors
        with closing(sqlite3.connect(file)) as old:
            assert "motto" not in str(old.execute("SELECT * FROM vtt_campaign").description)
        before = table.gm.whole_log()
        succeeds(upgraded.run("restore", file))
        assert table.gm.through(upgraded.url).whole_log() == before
        assert upgraded.run("migrate", "vtt", last).returncode == 0
