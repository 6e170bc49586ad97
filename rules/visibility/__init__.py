"""The one outbound filter. Views list what is allowed, so new state is hidden until it is added here."""

from rules.visibility.memo import Memo
from rules.visibility.view import View, view_for

__all__ = ["Memo", "View", "view_for"]
