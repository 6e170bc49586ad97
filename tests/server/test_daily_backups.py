"""The backups that the server makes unasked, and what it clears away."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from unittest.mock import Mock

from tests.server.conftest import QUICK_HEARTBEAT
from tests.servers import Server
from vtt.server import backups, housekeeping
from vtt.storage.scratch_folders import clear_abandoned, scratch_folder

KILLED = """
import os, pathlib, sys
from vtt.storage.scratch_folders import scratch_folder
with scratch_folder(pathlib.Path(sys.argv[1]), ".backup-") as folder:
    (folder / "draft").touch()
    os._exit(9)
"""


def old_backups(folder, reason, count, days_ago=2):
    folder.mkdir(exist_ok=True)
    for day in range(1, count + 1):
        (file := folder / f"{reason}-202001{day:02}-000000-abcd.sqlite3").touch()
        os.utime(file, (time.time() - days_ago * 86_400,) * 2)


def test_a_server_backs_up_once_a_day_and_a_second_one_on_its_folder_warns(tmp_path):
    folder, env = tmp_path / "backups", QUICK_HEARTBEAT | {"RUSHLIGHT_BACKUPS_KEPT": ""}
    for reason in ("daily", "backup"):
        old_backups(folder, reason, 9)
    with Server(tmp_path, demo=True, env=env) as first, Server(tmp_path, env=env) as second:
        deadline = time.monotonic() + 30
        while len(daily := sorted(folder.glob("daily-*"))) > 7 and time.monotonic() < deadline:
            time.sleep(0.05)
        assert (first.errors, "Another Rushlight is already serving" in second.errors) == ("", True)
    assert [each.name[6:14] for each in daily[:-1]] == [f"202001{day:02}" for day in range(4, 10)]
    assert len(list(folder.glob("backup-*"))) == 9
    with closing(sqlite3.connect(daily[-1])) as copy:
        assert copy.execute("SELECT count(*) FROM vtt_campaign").fetchone() == (1,)


def test_none_is_made_or_deleted_when_they_are_turned_off(settings, tmp_path):
    settings.DATA_DIR, settings.BACKUPS_KEPT = tmp_path, 0
    old_backups(tmp_path / "backups", "daily", 9)
    backups.keep_up()
    assert len(list(tmp_path.glob("backups/*.sqlite3"))) == 9


def test_a_failed_sweep_and_a_full_disk_stop_no_pruning(settings, tmp_path, monkeypatch, caplog):
    settings.DATA_DIR, settings.BACKUPS_KEPT = tmp_path, 2
    old_backups(tmp_path / "backups", "daily", 7)
    monkeypatch.setattr(housekeeping, "sweep", Mock(side_effect=KeyError))
    monkeypatch.setattr(housekeeping, "connection", Mock())
    monkeypatch.setattr(backups, "_is_due", lambda: True)
    monkeypatch.setattr(backups.database_copy, "size", lambda: 2**70)
    housekeeping._do_chores()
    assert sorted(each.name[6:14] for each in tmp_path.glob("backups/*")) == ["20200106", "20200107"]
    assert "too little room" in caplog.text


def test_only_the_folder_of_a_killed_backup_is_cleared(tmp_path):
    (tmp_path / ".backup-mine").mkdir()
    (tmp_path / ".backup-mine/letters").touch()
    with scratch_folder(tmp_path, ".backup-") as working:
        (working / "draft").touch()
        assert subprocess.run([sys.executable, "-c", KILLED, tmp_path]).returncode == 9
        assert len(list(tmp_path.iterdir())) == 3
        clear_abandoned(tmp_path)
        assert set(tmp_path.iterdir()) == {working, tmp_path / ".backup-mine"}
