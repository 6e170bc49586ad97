"""A step that reads the rules writes today's shapes, which is right only while it leads to today's format."""

import re
from pathlib import Path

from vtt import formats


def test_only_the_newest_formats_steps_read_the_rules():
    steps = Path(formats.__file__).parent.glob("format_*.py")
    reading = [each.stem for each in steps if re.search(r"^(from|import) rules\b", each.read_text("utf-8"), re.M)]
    older = [name for name in reading if int(name.split("_")[1]) != formats.FORMAT]
    assert not older, "Give these a copy of what they read, as it was in their format."
