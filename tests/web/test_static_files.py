import re

from tests.servers import ROOT


def test_no_script_nests_template_literals():
    """The minifier takes an inner one for code, and would drop its spaces."""
    nested = re.compile(r"\$\{[^}`]*`")
    assert [path.name for path in (ROOT / "static").rglob("*.js") if nested.search(path.read_text("utf-8"))] == []
