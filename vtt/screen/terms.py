"""Names that open their article in the dialog of templates/panels/dialogs.html."""

import re
from urllib.parse import quote_plus

from markupsafe import Markup, escape

from rules.articles.mentions import Mentions

_BUTTON = Markup('<button type="button" class="term" hx-get="drawer/about%s" hx-target="#article">%s</button>')
# A browser will break a line on either side of a button, and strand its brackets.
_BRACKETED = re.compile(r"\(<button[^>]*>[^<]*</button>\)[.,]?")


def term(name: str, *subject: object) -> Markup:
    """A template's filter, as in `spell.name|term("spell", spell.key)`. With no subject, it goes by the name."""
    return _BUTTON % (f"/{'.'.join(map(str, subject))}" if subject else f"?name={quote_plus(name)}", name)


def with_terms(text: str, mentions: Mentions) -> Markup:
    pieces = list(mentions.split(text))
    if len(pieces) == 1:
        return escape(text)
    html = Markup().join(_BUTTON % (f"?name={quote_plus(name)}", words) if name else words for words, name in pieces)
    return Markup(_BRACKETED.sub(r'<span class="bracketed">\g<0></span>', str(html)))
