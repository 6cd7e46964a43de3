"""Checks on how a page in the browser looks."""

from pathlib import Path

AXE = Path(__file__).parents[1] / "web" / "axe-core" / "axe.min.js"
PHONE = {"width": 360, "height": 700}


def serious_findings(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    return [
        (page.url, one["id"], one["nodes"][0]["html"])
        for one in found
        if one["impact"] in ("serious", "critical")
    ]


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
