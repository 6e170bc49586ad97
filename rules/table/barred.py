from msgspec import Struct


class Barred(Struct, frozen=True, omit_defaults=True):
    """Why a control would be refused."""

    reason: str
    rule: str = ""
    overrulable: bool = False
