"""An outsider gets the same, word for word, whether or not a secret, a faction or a cell exists."""

import re

import pytest
from django.db import transaction

PROBES = """
+secrets | +secrets mill | +secrets mayor | +secrets/share Mill fire=Bob | +secrets/share Mll=Bob
+secret | +secret mill | +secret/tell mill=me | +secret/add Mill fire=x | +note Ann | +journal
+faction | +faction Lantern | +faction Lantren | +faction/leave Lantern | +faction/create Lantern
+cell | +cell/all | +cell Vigil | +cell Vigli | +cell/join Vigil | +cell/join | +cell/create Vigil
+cell/invite Ann | +cell/leader Ann | +hunt Vigil | +banes Vigil | +wards | +tactic | +finger Ann
+bbread | +bbread 4 | +bbread Vigil | +bbread Lantern/1 | +bbread Lantren | +bbnext | +bbcatchup all
+bbpost Vigil/Hi=Hi | +bbremove Lantern/1 | +bbedit Vigil/1=Hi | +board | +research Shade
+chat | +chat Hi | +chat Vigil=Hi | +chat/who Lantern | +chat/history Vigil | +chat/mute Lantern
channel | channel/all | channel Vigil=Hi | channel/who Lantern | channel/sub Lantern | Vigil hi
channel/history Vigil | help | help Lantern | help Vigil | help mill | +missed
@examine/channel Vigil | @find Lantern | +scene/search mayor
"""
PAGES = ("/secrets/", "/secrets/?q=mayor", "/secrets/all/", "/secrets/all/1/", "/notes/", "/admin/")
HIDDEN = (
    *("Sam> +secret/add Mill fire=The mayor set it.", "Sam> +secret/tell mill=Ann"),
    *("Sam> +secret/attach mill=Shade/50", "Ann> +secrets/share mill=Bob", "Sam> +note Cal=Nosy."),
    *("Sam> +faction/create Lantern=secret", "Sam> +faction/add Lantern=Ann, Bob"),
    *("Ann> +cell/create Vigil", "Ann> +cell/invite Bob", "Bob> +cell/join"),
    *(f"Ann> +bbpost {group}/Plan=Salt." for group in ("Vigil", "Lantern")),
    *(f"Ann> +chat {group}=Psst" for group in ("Vigil", "Lantern")),
)
_RANDOM = re.compile(r'value="[\w-]{16,}"')


@pytest.mark.parametrize("standing", ["hunter", "builder"])
def test_nothing_differs(table, wire, visit, standing):
    cal, st = table.player("Cal", *["Builder"] * (standing == "builder")), table.st
    table.ann, table.bob  # noqa: B018
    st.type("+entity/create Shade=kind ghost, rank 1, bane salt")
    if standing == "hunter":
        cal.type("+cell/create Dawn")
        st.type("+banes/reveal Dawn=Shade")
    table.load("Cal", 10, 2, 2, 2, 2, 2)
    cal.type("+bbread")

    def all_he_gets():
        got = {}
        for line in re.split(r" \| |\n", PROBES.strip()):
            with transaction.atomic():
                got[line] = cal.type(line)
                transaction.set_rollback(True)
        got |= {page: _RANDOM.sub("", visit(page, cal).text) for page in PAGES}
        cal.log_out()
        got |= {"login": cal.log_in()} | wire.watch(cal)
        del got["clock"]["sent_at"]
        return got

    all_he_gets()
    without = all_he_gets()
    for step in HIDDEN:
        name, line = step.split("> ")
        assert table.player(name).type(line).startswith("["), line
    assert wire.everything(cal) == []
    assert all_he_gets() == without
