"""The rows."""

from vtt.models.accounts import Account, AccountManager, HostInvitation
from vtt.models.campaigns import Campaign, Character, LogEntry, Presence, Seat, Step, Thing
from vtt.models.pictures import Picture, Tile

__all__ = [
    "Account",
    "AccountManager",
    "Campaign",
    "Character",
    "HostInvitation",
    "LogEntry",
    "Picture",
    "Presence",
    "Seat",
    "Step",
    "Thing",
    "Tile",
]
