"""A small module, and a GM who previews and saves it as the browser would."""

import json

from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile

MILL = """# The Drowned Mill

The miller has not been seen since the flood.

## Wandering monsters (d6)

| d6 | Meeting |
|---|---|
| 1-3 | 1d4 skeletons |
| 4-6 | Dripping water |

## 1. Wheel Room

> Black water turns a broken wheel.

3 mud imps (AC 7, HD 1, hp 6, 4, 2, #AT 1, D 1-4, ML 8) squat on the axle. A sack holds 120 gp.

## 2. Pit Trap

A covered pit trap, 10' deep, opens on 1-2 on d6 for 1d6 damage.

## 3. Granary

Four skeletons stand guard. A secret door behind the bins leads to room 4.

Rotten sacks are heaped in an alcove.

## 4. Miller's Den

A bed, a stool and a cold hearth.
"""


def send(w, path, content, name="mill.md", who="gm", **fields):
    file = SimpleUploadedFile(name, content if isinstance(content, bytes) else content.encode())
    return w.client(who).post(f"/t/{w.seats[who].id}/{path}", {"file": file, **fields})


def preview(w, content=MILL, name="mill.md"):
    return BeautifulSoup(send(w, "paste", content, name).content, "html.parser")


def _fields(part):
    fields = {}
    for field in part.select("[name]") if part else ():
        chosen = (field.select_one("[selected]") or field.option) if field.name == "select" else field
        name, value = field["name"], chosen.get("value", field.text)
        if name.endswith("[]"):
            fields.setdefault(name[:-2], []).append(value)
        elif field.get("type") == "checkbox":
            fields[name] = field.has_attr("checked")
        elif field.get("type") != "radio" or field.has_attr("checked"):
            fields[name] = value
    return fields


def form_of(page):
    """What is sent for a preview that is left as it is."""
    sent = {"key": page.form["data-once"], "monsters": [], "tables": []}
    for part in page.select("#adventure-whole, [data-matter]"):
        sent |= _fields(part)
    sent["rooms"] = [
        _fields(each) | {"read": json.loads(each["data-room-read"])} for each in page.select("[data-room-read]")
    ]
    for card in page.select(".pasted"):
        fields = _fields(card)
        entry = {"label": card["data-label"], "read": card["data-read"], "keep": fields.pop("keep"), "fields": fields}
        sent[f"{card['data-kind']}s"].append(entry)
    return sent


def save(w, sent):
    return send(w, "paste/adventure", json.dumps(sent)).json()


def bring_in(w, content=MILL, name="mill.md"):
    answer = save(w, form_of(preview(w, content, name)))
    assert answer["ok"], answer


def recut(w, page, change):
    cutting = json.loads(page.select_one("[name=cutting]")["value"])
    answer = send(w, "paste/recut", json.dumps(cutting | {"cuts": change(cutting["cuts"])})).json()
    return BeautifulSoup(answer["html"], "html.parser")


def keyed(w):
    """The adventures' places by key, in their order."""
    return {each.key: each for each in sorted(w.game.places.values(), key=lambda each: each.order) if each.adventure}
