"""The pictures in the library's notes."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from django.views.decorators.http import require_GET, require_POST

from rules.prep.notes import AddPicture
from rules.refusal import Refusal
from rules.state.library import Note
from rules.visibility.library import Handout, LibraryView
from vtt import picture_rows, pictures
from vtt.access import ticket_or_404
from vtt.models import Picture
from vtt.screen import library_drawers  # noqa: F401 (defining a drawer registers it)
from vtt.sitting import Ticket
from vtt.views.table import scene_of


def _readable(ticket: Ticket, note_id: str) -> Note | Handout:
    """A note that is not for this seat and no note at all answer alike."""
    library = scene_of(ticket).view.library or LibraryView()
    note = library.entries.get(note_id) or next((each for each in library.handouts if each.id == note_id), None)
    if not isinstance(note, Note | Handout):
        raise Http404
    return note


@require_GET
def note_picture(request: HttpRequest, seat_id: str, note: str, picture: str) -> HttpResponse:
    ticket = ticket_or_404(request, seat_id)
    if picture not in _readable(ticket, note).pictures:
        raise Http404
    found = get_object_or_404(Picture, id=picture, campaign_id=ticket.campaign)
    return HttpResponse(found.webp, content_type="image/webp", headers={"Cache-Control": "private, max-age=86400"})


@require_POST
def upload_note_picture(request: HttpRequest, seat_id: str, note: str) -> HttpResponse:
    ticket = ticket_or_404(request, seat_id)
    if isinstance(_readable(ticket, note), Handout):
        raise Http404
    try:
        if not (upload := request.FILES.get("picture")):
            raise Refusal("Choose a picture.")
        webp = pictures.illustration(upload, upload.size or 0)
    except Refusal as refusal:
        return JsonResponse({"ok": False, "error": refusal.message}, status=400)
    answer, _, status = picture_rows.perform_with(ticket, webp, lambda picture: AddPicture(note, picture), in_note=True)
    return JsonResponse({"ok": answer.ok, "error": answer.error}, status=status)


seat_patterns = [
    path("note/<slug:note>/<slug:picture>", note_picture, name="note_picture"),
    path("note/<slug:note>", upload_note_picture, name="upload_note_picture"),
]
