"""Small map files of our own making."""

import json
from base64 import b64encode

from vtt.readers.maps.reading import read_map


def read(file):
    return read_map(json.dumps(file).encode(), "old_mill.json")


def spots(*points):
    return [{"x": x, "y": y} for x, y in points]


def universal(walls=(), doors=(), origin=(0, 0), size=(8, 8)):
    return {
        "resolution": {"map_origin": spots(origin)[0], "map_size": spots(size)[0], "pixels_per_grid": 64},
        "line_of_sight": [spots(*wall) for wall in walls],
        "portals": [{"bounds": spots(*door), "closed": True} for door in doors],
        "image": b64encode(b"\x89PNG and so on").decode(),
    }


def watabou(door=6):
    return {
        "title": "Café of Bones",
        "story": "Long shut.",
        "rects": [
            {"x": 0, "y": 0, "w": 1, "h": 1},
            {"x": -3, "y": -1, "w": 3, "h": 4},
            {"x": -4, "y": 0, "w": 1, "h": 1},
            {"x": -9, "y": -2, "w": 5, "h": 5, "rotunda": True},
        ],
        "doors": [
            {"x": 0, "y": 0, "dir": {"x": -1, "y": 0}, "type": 3},
            {"x": -4, "y": 0, "dir": {"x": -1, "y": 0}, "type": door},
        ],
        "notes": [{"text": "A key under a skull.", "ref": "1", "pos": {"x": -1.5, "y": 0.5}}],
    }


def donjon():
    room, secret, up = 2 | 1 << 6, 4 | 1 << 20, 4 | 1 << 23
    door = {"col": 2, "row": 0, "desc": "Secret Trapped and Locked Door", "trap": "A needle"}
    return {
        "settings": {"name": "The Pit", "bleed": 1},
        "cells": [[0] * 7, [0, room, room, secret, 4, 4, up], [0, room, room, 16, 0, 0, 0]],
        "rooms": [None, {"id": 1, "doors": {"east": [door]}, "contents": {"detail": {"trap": ["A net"]}}}],
        "corridor_features": {
            "a": {"detail": "Darts: DC 10 to find", "marks": [{"col": 4, "row": 1}]},
            "b": {"detail": 'Someone has scrawled "It is a trap" here', "marks": [{"col": 5, "row": 1}]},
        },
    }
