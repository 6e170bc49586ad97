"""The JSON API: the same commands and the same views as the screens. See docs/api.md."""

from collections.abc import Callable
from functools import wraps

import msgspec
from django.core.exceptions import RequestDataTooBig
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from msgspec.structs import asdict

from rules.engine import may_send
from rules.state.game import Game
from rules.table.table import Person
from rules.visibility.haul import haul_view
from rules.visibility.hirelings import hirelings_view
from vtt import throttle
from vtt.accounts.access import credential_for_token
from vtt.actions.parsing import COMMANDS, LARGEST
from vtt.actions.perform import LOST, perform_request
from vtt.live.publishing import announce
from vtt.storage import database, log
from vtt.storage.campaigns import SeatCredential
from vtt.views.seats import scene_of, state_and_person

_Endpoint = Callable[[HttpRequest, SeatCredential], HttpResponse]
# What only a drawer needs is not in every view.
_ON_REQUEST: dict[str, Callable[[Game, Person], object]] = {"haul": haul_view, "hirelings": hirelings_view}


def _json(data: object, status: int = 200) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(data), content_type="application/json", status=status)


def _error(message: str, status: int) -> HttpResponse:
    return _json({"ok": False, "error": message}, status)


def _endpoint(*methods: str) -> Callable[[_Endpoint], Callable[[HttpRequest], HttpResponse]]:
    """Only a token opens the API. Cookies do not, so it needs no CSRF check."""

    def decorate(endpoint: _Endpoint) -> Callable[[HttpRequest], HttpResponse]:
        @csrf_exempt
        @wraps(endpoint)
        def checked(request: HttpRequest) -> HttpResponse:
            try:
                return answer(request)
            except DatabaseError as error:
                if not database.was_lost(error):
                    raise
                return _json({"ok": False, "error": LOST, "unsure": True}, 503)

        def answer(request: HttpRequest) -> HttpResponse:
            if request.method not in methods:
                response = _error(f"Use {' or '.join(methods)}.", 405)
                response["Allow"] = ", ".join(methods)
            elif credential := credential_for_token(request):
                response = endpoint(request, credential)
            else:
                response = _error("Send a seat's token, as `Authorization: Bearer TOKEN`.", 401)
                response["WWW-Authenticate"] = "Bearer"
            return response

        return checked

    return decorate


@_endpoint("GET", "POST")
def commands(request: HttpRequest, credential: SeatCredential) -> HttpResponse:
    if request.method == "GET":
        scene = scene_of(credential)
        allowed = {name: kind for name, kind in COMMANDS.items() if may_send(scene.view.book, scene.me, kind)}
        return _json({name: msgspec.json.schema(kind) for name, kind in allowed.items()})
    try:
        performed = perform_request(credential, request.body)
    except RequestDataTooBig:
        return _error(f"A command may be {LARGEST // 1024} KB long.", 400)
    announce(performed.updates)
    response = _json(performed.answer, performed.status)
    if performed.status == 429:
        response["Retry-After"] = throttle.COMMANDS.seconds
    return response


@_endpoint("GET")
def view(request: HttpRequest, credential: SeatCredential) -> HttpResponse:
    if not (wanted := set(request.GET.get("with", "").split(",")) - {""}):
        return _json(scene_of(credential))
    if wanted - _ON_REQUEST.keys():
        return _error(f"`with` takes any of {', '.join(_ON_REQUEST)}, with commas between.", 400)
    now, me = state_and_person(credential)
    return _json(asdict(now.scene(me)) | {name: _ON_REQUEST[name](now.game, me) for name in sorted(wanted)})


@_endpoint("GET")
def read_log(request: HttpRequest, credential: SeatCredential) -> HttpResponse:
    page = log.page(
        credential.campaign,
        scene_of(credential).me,
        before=request.GET.get("before", ""),
        words=request.GET.get("q", "")[:100],
    )
    return _json({"lines": page.lines, "earlier": page.earlier or None})
