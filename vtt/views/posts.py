"""What the composer of posts asks for: a preview, and somewhere to put a picture."""

import re

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_POST

from rules.refusal import Refusal
from vtt import throttle
from vtt.accounts.access import credential_or_404
from vtt.actions.parsing import read_command
from vtt.actions.posts import Post
from vtt.screen.posts import unrolled
from vtt.uploads import images, post_pictures
from vtt.views.seats import state_and_person


@require_POST
def preview_post(request: HttpRequest, seat_id: str) -> HttpResponse:
    credential_or_404(request, seat_id)
    text, post, fault = request.POST.get("text", "").replace("\r\n", "\n").strip(), None, ""
    try:
        if text:
            pictures = re.findall(r"\w+", request.POST.get("pictures", ""))
            command = read_command({"command": "post", "text": text, "pictures": pictures})
            assert isinstance(command, Post)
            post = unrolled(command.markdown)
    except Refusal as refusal:
        fault = refusal.message
    return render(request, "posts/preview.html", {"post": post, "fault": fault})


@require_POST
def upload_post_picture(request: HttpRequest, seat_id: str) -> HttpResponse:
    credential = credential_or_404(request, seat_id)
    _, me = state_and_person(credential)
    try:
        if not (upload := request.FILES.get("picture")):
            raise Refusal("Choose a picture.")
        throttle.PICTURES.spend(credential.seat)
        picture = post_pictures.keep(credential.campaign, me, images.illustration(upload, upload.size or 0))
    except Refusal as refusal:
        status = 429 if isinstance(refusal, throttle.TooOften) else 400
        return JsonResponse({"ok": False, "error": refusal.message}, status=status)
    return JsonResponse({"ok": True, "picture": picture})


seat_patterns = [
    path("post-preview", preview_post, name="preview_post"),
    path("post-picture", upload_post_picture, name="upload_post_picture"),
]
