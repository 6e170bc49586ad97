"""Names that open their article in the dialog of templates/panels/dialogs.html."""

from urllib.parse import quote_plus

from markupsafe import Markup, escape

from rules.articles.mentions import Mentions

_BUTTON = Markup('<button type="button" class="term" hx-get="drawer/about%s" hx-target="#article">%s</button>')


def term(name: str, *subject: object) -> Markup:
    """A template's filter, as in `spell.name|term("spell", spell.key)`. With no subject, it goes by the name."""
    return _BUTTON % (f"/{'.'.join(map(str, subject))}" if subject else f"?name={quote_plus(name)}", name)


def with_terms(text: str, mentions: Mentions) -> Markup:
    pieces = list(mentions.split(text))
    if len(pieces) == 1:
        return escape(text)
    return Markup().join(_BUTTON % (f"?name={quote_plus(name)}", words) if name else words for words, name in pieces)
