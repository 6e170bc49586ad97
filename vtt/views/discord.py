"""The form that takes a webhook's address. It avoids the socket, whose unanswered commands the browser stores."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from rules.refusal import Refusal
from vtt import throttle
from vtt.accounts import access
from vtt.actions.notice_commands import ConnectDiscord
from vtt.actions.perform import perform
from vtt.chance import new_id
from vtt.live.publishing import announce


@require_POST
@sensitive_post_parameters("address")
def connect(request: HttpRequest, seat_id: str) -> HttpResponse:
    credential = access.credential_or_404(request, seat_id)
    throttle.COMMANDS.spend(credential.seat)
    address, thread = (request.POST.get(name, "").strip() for name in ("address", "thread"))
    answer, updates, status = perform(credential, new_id(), ConnectDiscord(address=address, thread=thread))
    if status in (401, 403):
        raise Http404
    if not answer.ok:
        raise Refusal(answer.error)
    announce(updates)
    if getattr(request, "htmx", False):
        return trigger_client_event(HttpResponse(), "stale")
    return redirect(reverse("table", args=[seat_id]) + "#discord")


seat_patterns = [path("discord", connect, name="connect_discord")]
