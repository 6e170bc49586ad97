"""The pictures in the library's notes."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from django.views.decorators.http import require_GET, require_POST

from rules.prep.notes import AddPicture
from rules.state.library import Note
from rules.visibility.library import Handout, LibraryView
from vtt.accounts.access import credential_or_404
from vtt.models import Picture
from vtt.storage.campaigns import SeatCredential
from vtt.uploads import images
from vtt.views.pictures import store_upload
from vtt.views.seats import scene_of


def _readable(credential: SeatCredential, note_id: str) -> Note | Handout:
    """A note that is not for this seat and no note at all answer alike."""
    library = scene_of(credential).view.library or LibraryView()
    note = library.entries.get(note_id) or next((each for each in library.handouts if each.id == note_id), None)
    if not isinstance(note, Note | Handout):
        raise Http404
    return note


@require_GET
def note_picture(request: HttpRequest, seat_id: str, note: str, picture: str) -> HttpResponse:
    credential = credential_or_404(request, seat_id)
    if picture not in _readable(credential, note).pictures:
        raise Http404
    found = get_object_or_404(Picture, id=picture, campaign_id=credential.campaign)
    return HttpResponse(found.webp, content_type="image/webp", headers={"Cache-Control": "private, max-age=86400"})


@require_POST
def upload_note_picture(request: HttpRequest, seat_id: str, note: str) -> HttpResponse:
    credential = credential_or_404(request, seat_id)
    if isinstance(_readable(credential, note), Handout):
        raise Http404
    return store_upload(request, credential, images.illustration, lambda picture: AddPicture(note, picture))


seat_patterns = [
    path("note/<slug:note>/<slug:picture>", note_picture, name="note_picture"),
    path("note/<slug:note>", upload_note_picture, name="upload_note_picture"),
]
