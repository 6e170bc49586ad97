"""Markdown that nests deeply is cheap to read, and loses no words."""

from unittest.mock import patch

import pytest
from markdown_it.parser_inline import ParserInline

from vtt.screen.markdown import note_html


@pytest.mark.parametrize("opening", ["[[", "![", "[a"])
def test_unclosed_brackets_stay_text_and_take_little_work(opening):
    text = opening * 300
    with patch.object(ParserInline, "skipToken", autospec=True, side_effect=ParserInline.skipToken) as steps:
        assert note_html(text, ()) == f"<p>{text}</p>\n"
    assert 0 < steps.call_count < 20 * len(text)


def test_a_deep_list_keeps_its_last_line_and_the_link_in_it():
    text = "\n".join(f"{'  ' * depth}- [**step {depth}**](https://example.org)" for depth in range(30))
    assert "<strong>step 29</strong></a>" in note_html(text, ())
