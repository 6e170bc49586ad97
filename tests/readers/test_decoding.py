import pytest

from rules.refusal import Refusal
from vtt.readers.text import decoded


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", ["HD 1−1, D 1–4", "×", "½", "Łódź", "Naïve’s “café”"])
def test_unicode_is_never_taken_for_a_code_page(text, encoding):
    assert decoded(text.encode(encoding)) == text


def test_what_is_not_unicode_is_from_windows():
    assert decoded("D 1–4 × ½".encode("cp1252")) == "D 1–4 × ½"


def test_a_picture_is_not_text():
    with pytest.raises(Refusal, match="not text"):
        decoded(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
