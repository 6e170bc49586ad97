"""The rows."""

from vtt.models.accounts import Account, AccountManager, HostInvitation
from vtt.models.campaigns import Campaign, Character, LogEntry, Presence, Seat, Step, Thing
from vtt.models.journal import JournalVersion
from vtt.models.notices import Destination, Notice
from vtt.models.pictures import Picture, Tile
from vtt.models.push import PushKey

__all__ = [
    "Account",
    "AccountManager",
    "Campaign",
    "Character",
    "Destination",
    "HostInvitation",
    "JournalVersion",
    "LogEntry",
    "Notice",
    "Picture",
    "Presence",
    "PushKey",
    "Seat",
    "Step",
    "Thing",
    "Tile",
]
