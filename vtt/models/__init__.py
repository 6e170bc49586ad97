"""The rows."""

from vtt.models.accounts import Account, AccountManager, HostInvitation
from vtt.models.campaigns import Campaign, Character, LogEntry, Presence, Seat, Step, Thing
from vtt.models.notices import Destination, Notice
from vtt.models.pictures import Picture, Tile

__all__ = [
    "Account",
    "AccountManager",
    "Campaign",
    "Character",
    "Destination",
    "HostInvitation",
    "LogEntry",
    "Notice",
    "Picture",
    "Presence",
    "Seat",
    "Step",
    "Thing",
    "Tile",
]
