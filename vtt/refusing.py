from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from rules.refusal import Refusal
from vtt.throttle import TooOften


class SayRefusals(MiddlewareMixin):
    """The answer for any view that lets a refusal through."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refusal):
            return None
        response: HttpResponse
        if request.path.startswith("/api/"):
            response = JsonResponse({"ok": False, "error": exception.message}, status=409)
        else:
            response = render(request, "refused.html", {"message": exception.message}, status=409)
        if isinstance(exception, TooOften):
            response.status_code, response["Retry-After"] = 429, exception.seconds
        return response
