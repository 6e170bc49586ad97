from django.core.files.uploadedfile import SimpleUploadedFile

from tests.readers.document_files import column, pdf, photograph
from vtt.readers import anything


def drop(w, data):
    file = SimpleUploadedFile("barrow.pdf", data)
    return w.client("gm").post(f"/t/{w.seats['gm'].id}/paste", {"file": file}).text


def test_even_a_small_pdf_is_read_outside_the_server(w, monkeypatch):
    monkeypatch.delattr(anything, "read_document")
    key = ["*1. Porch", "A cold step.", "*2. Guard room", "3 orcs play at dice.", "*3. Well", "It is dry."]
    assert "Guard room" in drop(w, pdf(column(key)))


def test_a_scan_is_called_a_scan(w):
    assert "That PDF is a scan" in drop(w, pdf(photograph(0, 0, 600, 800)))
