class Refusal(Exception):
    """A command that changes nothing, and the reason to show beside its control."""

    def __init__(self, message: str, *, rule: str = "", overrulable: bool = False) -> None:
        super().__init__(message)
        self.message = message
        self.rule = rule
        self.overrulable = overrulable


class Forbidden(Refusal):
    """Refused for who asked, not for what was asked."""
