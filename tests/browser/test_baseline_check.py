"""The linter that keeps the front end within the oldest browsers."""

import subprocess

import pytest

from tests.servers import ROOT

CHECK = ROOT / "scripts/baseline"
TOO_NEW = [
    ("css", "a { --ink: light-dark(#000, #fff) }", "light-dark"),
    ("css", "a { background: linear-gradient(color-mix(in srgb, red, blue), red) }", "color-mix"),
    ("css", "a { color: rgb(from red r g b / 50%) }", "relative_syntax"),
    ("css", "@media (width < 900px) { a { top: 0 } }", "range_syntax"),
    ("css", "a { &:hover { top: 0 } }", "nesting"),
    ("css", "a { b { top: 0 } }", "nesting"),
    ("css", "@starting-style { a { top: 0 } }", "starting-style"),
    ("css", "a:user-invalid { top: 0 }", "user-invalid"),
    ("css", "a { height: 2lh }", "length.lh"),
    ("css", "a { backdrop-filter: blur(2px) }", "backdrop-filter"),
    ("css", "a { text-decoration: underline 2px }", "text-decoration"),
    ("js", "bubble.hidePopover();", "hidePopover"),
    ("js", "rows.toSorted();", "toSorted"),
    ("js", "Object.groupBy(rows, side);", "groupBy"),
    ("js", "AbortSignal.any([]);", "any_static"),
    ("js", "rows.values().map(String);", "Iterator.map"),
    ("js", "requestIdleCallback(draw);", "requestIdleCallback"),
    ("js", "new OffscreenCanvas(1, 1);", "OffscreenCanvas"),
    ("js", "navigator.wakeLock.request();", "wakeLock"),
    ("js", "log.addEventListener('scrollend', draw);", "scrollend"),
    ("js", "menu.matches(':popover-open');", "popover-open"),
    ("js", "for await (const part of response.body) draw(part);", "asyncIterator"),
    ("js", "/(?<!a)b/.test(text);", "lookbehind"),
    ("js", "/[a--b]/v.test(text);", "ES2022"),
    ("html", '<div {% if a > 1 %}popover{% endif %} id="{{ b }}">', "popover"),
    ("html", '<details name="one">', "details.name"),
    ("html", '<script type="importmap">', "importmap"),
]
FINE = [
    ("css", "@media (min-width: 900px) { a:has(b) { height: 1dvh; overflow: clip; cursor: pointer } }"),
    ("css", "@supports (text-wrap: balance) { a { text-wrap: balance } }"),
    ("js", "row.checkVisibility?.(); Object.keys(row).map(String); rows.findLast(Boolean); row.dataset.popover;"),
    ("html", '<dialog class="popover" {{ sends("popover") }} inert>'),
]


def test_it_names_what_is_too_new_and_nothing_else(tmp_path):
    if not (CHECK / "node_modules").exists():
        pytest.skip("Not installed: the baseline check. `scripts/lint front` installs it.")
    names = []
    for place, (ending, text, *_) in enumerate(TOO_NEW + FINE):
        names.append(f"{place}.{ending}")
        (tmp_path / names[-1]).write_text(text)
    result = subprocess.run(["node", CHECK / "check.js", *names], cwd=tmp_path, capture_output=True, text=True)
    said = ["".join(line for line in result.stderr.splitlines() if line.startswith(f"{name}:1:")) for name in names]
    assert result.returncode == 1
    assert [text for (_, text, word), line in zip(TOO_NEW, said, strict=False) if word not in line] == []
    assert said[len(TOO_NEW) :] == [""] * len(FINE)
