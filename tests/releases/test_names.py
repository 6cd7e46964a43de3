"""Every name that a release offered is offered still."""

import tomllib
from pathlib import Path

import pytest

OFFERED = {
    file.parent.name: tomllib.loads(file.read_text(encoding="utf-8"))
    for file in sorted(Path(__file__).parent.glob("*/offered.toml"))
}
NEVER_OFFERED = {
    "gmcp_fields": ["Maple.Health.mood"],
    "gmcp_requests": ["Maple.Whither"],
    "signal_arguments": ["roll_made.mood", "roll_made.roll.mood"],
    "commands": ["+xyzzy", "+rol", "+look"],
    "login_commands": ["+roll"],
    "switches": ["+roll/plugh", "@dig/plugh", "@py/plugh", "+xyzzy/all"],
    "launcher": ["game", "--pub"],
    "extras": ["mysql"],
    "settings": ["MAPLE_XYZZY"],
    "house_rules": ["gear.knife.mood = 1", 'taser_penalty = "none"'],
    "table_entries": ["gear.xyzzy", "moods.glum"],
    "rule_topics": ["xyzzy"],
    "routes": ["/xyzzy/", "/admin/maple_shade/xyzzy/"],
    "route_names": ["xyzzy"],
    "templates": ["maple/xyzzy.html"],
    "python": [
        "maple_shade.xyzzy",
        "maple_shade.api.xyzzy",
        "maple_shade.api.sheet(who)",
        "maple_shade.api.sheet(character, *more)",
        "maple_shade.api.sheet(character, **more)",
        "maple_shade.api.hurt(character, levels, kind=...)",
        "maple_shade.api.hurt(character, kind, levels)",
        "maple_shade.api.roll(character, pool, *switches, xyzzy=...)",
    ],
    "typeclasses": ["maple_shade.typeclasses.xyzzy.Xyzzy", "evennia.DefaultRoom"],
    "plugin_sets": ["xyzzy +sheet", "money +roll"],
    "migrations": ["0001_initial sha256:0"],
}


@pytest.mark.parametrize("release", OFFERED)
def test_no_name_has_gone(shop, release):
    gone = [
        f"{kind}: {name}"
        for kind, names in OFFERED[release].items()
        for name in names
        if not shop.has(kind, name)
    ]
    assert not gone, "\n".join([f"Release {release} offered these:", *gone])


def test_a_name_that_went_would_be_missed(shop):
    assert NEVER_OFFERED.keys() == {kind for offered in OFFERED.values() for kind in offered}
    found = [name for kind in NEVER_OFFERED for name in NEVER_OFFERED[kind] if shop.has(kind, name)]
    assert found == []


@pytest.mark.slow
def test_stock_can_still_be_taken_for_the_next_release(shop):
    from releases.stocktaking import take_stock

    assert all(take_stock(shop).values())
