import pytest
from access import grants

_RANKS = {
    grants.STORYTELLER: ["Storyteller"],
    grants.BUILDER: ["Builder"],
    grants.ADMIN: ["Admin"],
    grants.DEVELOPER: ["Developer"],
}


@pytest.fixture
def people(table, settings):
    """One of each role on a normal game, and Tom for them to act on."""
    settings.MAPLE_REHEARSAL = False
    root = table.player("Root", "Developer", "Storyteller")
    root.account.is_superuser = True
    root.account.save()
    root.type(f"+alts/create {grants.OFF_DUTY}")
    root.type(f"+alts/play {grants.OFF_DUTY}")
    root.body = root.session.puppet
    others = sorted(grants.EVERYONE - {grants.OFF_DUTY} | {"Tom"})
    people = {name: table.player(name, *_RANKS.get(name, [])) for name in others}
    for name in (*grants.APPROVED, "Tom"):
        table.st.type(f"+approve {name}")
    return people | {grants.OFF_DUTY: root}
