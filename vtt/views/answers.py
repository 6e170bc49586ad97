"""The JSON that a page's script gets for an upload."""

from django.http import JsonResponse

from vtt.actions.perform import Performed


def refused(message: str, status: int = 400) -> JsonResponse:
    return JsonResponse({"ok": False, "error": message}, status=status)


def outcome_of(performed: Performed, **more: str) -> JsonResponse:
    return JsonResponse({"ok": performed.answer.ok, "error": performed.answer.error, **more}, status=performed.status)
