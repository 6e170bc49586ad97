"""What a seat gets at each address, and a page that takes pushes as a browser would."""

import json
import re
from copy import deepcopy
from functools import cache
from types import SimpleNamespace
from typing import NamedTuple
from unittest import mock

from django.contrib.auth.models import AnonymousUser
from django.http import Http404, QueryDict
from django.test import RequestFactory
from django.urls import resolve

from tests.web.addresses import Addresses
from tests.web.snapshots import rolled_back
from vtt.accounts import access

_CSRF = re.compile(r'name="csrfmiddlewaretoken" value="\w+"|"csrf":"\w+"')
_TERM = re.compile(r'<(?:button type="button" class="term"|a class="page")[^>]*>(.*?)</(?:button|a)>')
_SWAP = re.compile(r'<hx-partial hx-target="#([^"]+)" hx-swap="(\w+)">(.*?)</hx-partial>', re.DOTALL)
PANELS = ("status", "roster", "alerts", "order", "battle", "actions", "scene", "march", "map-tools")
_resolve = cache(resolve)


class Answer(NamedTuple):
    status: int
    body: str = ""
    headers: tuple = ()


def _answer(response):
    body = _CSRF.sub("", response.content.decode(errors="surrogateescape"))
    return Answer(response.status_code, body, tuple(response.items()))


def by_http(w, who, addresses):
    """An address that takes no GET is sent an empty form, which is taken back."""
    client, answers = w.client(who), {}
    for address in addresses:
        cookies = deepcopy(client.cookies)
        with rolled_back():
            response = client.get(w.url(who, address), headers=w.bearer(who))
            if response.status_code == 405:
                response = client.post(w.url(who, address), headers=w.bearer(who))
        client.cookies, answers[address] = cookies, _answer(response)
    return answers


def straight_from_the_views(w, who, addresses):
    return dict(each_from_its_view(w, who, addresses))


def each_from_its_view(w, who, addresses):
    """GETs without the middleware or the search for the seat, which together cost more than most drawers."""
    seat = w.seats[who]
    request = RequestFactory().get("/", headers=w.bearer(who))
    request.user, request.session = AnonymousUser(), {}
    with mock.patch.object(access, "seats_held", return_value=SimpleNamespace(get=lambda **_: seat)):
        for address in addresses:
            path, _, query = w.url(who, address).partition("?")
            request.GET, found = QueryDict(query), _resolve(path)
            try:
                yield address, _answer(found.func(request, **found.kwargs))
            except Http404:
                yield address, Answer(404)


def everything(w, who):
    """The status and text of each of a seat's pages, drawers and JSON answers. Files are left out."""
    answers = straight_from_the_views(w, who, Addresses(w).at_a_seat())
    return {
        address: (each.status, each.body)
        for address, each in answers.items()
        if each.status != 405 and not re.search("image/|Content-Disposition", str(each.headers))
    }


class Page:
    """It works on the text, since building a tree would take ten times longer than making the page."""

    def __init__(self, w, who):
        self.html = straight_from_the_views(w, who, [""])[""].body
        self.number = int(re.search(r'data-frame="(\d+)"', self.html)[1])

    def _element(self, start):
        """Where the element that begins at `start` has its closing tag, and where it ends."""
        name, depth = re.compile(r"<([\w-]+)").match(self.html, start)[1], 0
        for tag in re.compile(rf"<(/?){name}(?=[\s>/])[^>]*?(/?)>").finditer(self.html, start):
            depth += -1 if tag[1] else 0 if tag[2] else 1
            if not depth:
                return tag.span()
        raise AssertionError(f"<{name}> is never closed.")

    def _start(self, element_id):
        return self.html.rindex("<", 0, self.html.index(f' id="{element_id}"'))

    def _outer(self, element_id):
        start = self._start(element_id)
        return self.html[start : self._element(start)[1]]

    def _children(self, element_id):
        start = self._start(element_id)
        last = self._element(start)[0]
        start = self.html.index("<", start + 1)
        while start < last:
            end = self._element(start)[1]
            yield self.html[start:end]
            start = self.html.index("<", end)

    def take(self, text):
        frame = json.loads(text)
        assert frame["n"] == self.number + 1
        self.number += 1
        swaps = _SWAP.findall(frame["content"])
        assert len(swaps) == frame["content"].count("<hx-partial")
        for target, how, html in swaps:
            start = self._start(target)
            closing, end = self._element(start)
            if how == "beforeend":
                start = end = closing
            self.html = self.html[:start] + html.strip() + self.html[end:]

    def shown(self):
        lines = [each for each in self._children("lines") if 'id="line-' in each][-60:]
        # Which names can be tapped depends on what was at the table when a line was drawn. Its words do not.
        lines = [_TERM.sub(r"\1", each) for each in lines]
        parts = [*map(self._outer, PANELS), *lines, *sorted(self._children("map-pieces"))]
        assert lines
        return self.number, [" ".join(part.split()).replace("> <", "><") for part in parts]
