"""An account has a folder of characters for each preset. It is a campaign with one player's seat, and no GM."""

from django.db import transaction

from rules.state import things
from rules.state.book import Book
from vtt.models import Account, Campaign, Seat, Thing

NAME = "My characters"


@transaction.atomic
def open_folder(account: Account, preset: str) -> Seat:
    """It is made when it is first wanted."""
    campaign, is_new = Campaign.objects.get_or_create(
        folder_of=account, folder_preset=preset, defaults={"name": NAME, "invite": None}
    )
    if is_new:
        Thing.objects.create(campaign=campaign, key="book", data=things.image(Book(preset)) or "")
        return Seat.objects.create(campaign=campaign, account=account, name=account.name)
    return campaign.seats.get()
