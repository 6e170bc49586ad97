"""What the docs say can be run, and what is generated is current."""

import re
import subprocess
import sys
from io import StringIO

from django.core.management import call_command

from tests.servers import ROOT, Server, environment


def test_the_rules_page_is_current():
    call_command("rules", stdout=(page := StringIO()))
    assert (ROOT / "docs/rules.md").read_text("utf-8") == page.getvalue(), "Run: rushlight rules > docs/rules.md"


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_between_pages_leads_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        prose = re.sub(r"`[^`\n]*`", "", page.read_text("utf-8"))
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name}: {file}"
            assert not anchor or anchor in anchors(target), f"{page.name}: {file}#{anchor}"


def test_the_example_bot_plays(tmp_path):
    bot = re.search(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text("utf-8"), re.S)[1]
    with Server(tmp_path, demo=True) as server:
        command = [sys.executable, "-c", bot, server.url, server.links[1].split("/")[-2]]
        printed = subprocess.check_output(command, text=True, env=environment(no_proxy="127.0.0.1"), timeout=60)
    assert re.match(r"Reaction: \d+\nMaud Tallow: 9 of 9 HP\nPell: 0 of 5 HP", printed)
