"""The pictures of an adventure that is being previewed. Those that are never saved are swept with the rest."""

from collections.abc import Mapping
from io import BytesIO

from django.utils import timezone
from django.utils.crypto import salted_hmac

from rules.refusal import Refusal
from vtt.models import Picture
from vtt.uploads import images, limits, portraits

MOST_PICTURES = 200


def store(campaign: str, pictures: Mapping[str, bytes]) -> tuple[dict[str, str], list[str]]:
    """Each one's id by its name, and why any were left out."""
    stored, warnings = {}, []
    if len(pictures) > MOST_PICTURES:
        warnings.append(f"Only the first {MOST_PICTURES} of its {len(pictures):,} pictures are taken.")
    if pictures:
        portraits.sweep(campaign)
    for name, data in list(pictures.items())[:MOST_PICTURES]:
        try:
            stored[name] = _store(campaign, data)
        except Refusal as refusal:
            warnings.append(f"The picture {name[:60]} is left out. {refusal.message}")
    return stored, warnings


def _store(campaign: str, data: bytes) -> str:
    """The same picture gets the same id, so a revised file stores it once and is seen not to have changed it."""
    key = salted_hmac(f"picture/{campaign}", data, algorithm="sha256").hexdigest()[:32]
    if not Picture.objects.filter(id=key).update(made=timezone.now()):
        webp = images.illustration(BytesIO(data), len(data))
        limits.check_room(campaign, len(webp))
        Picture.objects.get_or_create(id=key, defaults={"campaign_id": campaign, "webp": webp, "in_note": True})
    return key


def check_stored(campaign: str, pictures: set[str]) -> None:
    if Picture.objects.filter(campaign_id=campaign, id__in=pictures).count() < len(pictures):
        raise Refusal("This preview's pictures have lapsed. Drop the file again: your corrections will stay.")
