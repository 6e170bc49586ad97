"""Installed outside the checkout."""

import os
import re
import sys
import sysconfig
import zipfile

from hatchling.builders.wheel import WheelBuilder

from tests.server.client import Seat
from tests.servers import ROOT, Server


def test_the_wheel_serves_a_table_with_its_static_files(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    (entry_points,) = (tmp_path / "site").glob("*.dist-info/entry_points.txt")
    assert "rushlight = vtt.cli:main" in entry_points.read_text()

    # With -S the checkout's editable install is not seen, so it cannot stand in for a missing file.
    program = (sys.executable, "-S", "-c", "from vtt.cli import main; main()")
    path = os.pathsep.join([str(tmp_path / "site"), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")])
    with Server(tmp_path / "data", demo=True, program=program, cwd=tmp_path, env={"PYTHONPATH": path}) as server:
        gm = Seat.from_link(server.links[0])
        assert "is bleeding out" in gm.page.text
        files = re.findall(r'"(/static/[^"]+)"', gm.page.text)
        assert {"css", "js", "svg"} <= {name.rpartition(".")[2] for name in files}
        assert {name: gm.http.get(name).status_code for name in files} == dict.fromkeys(files, 200)
        assert server.errors == ""
