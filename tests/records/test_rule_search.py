"""Searching the rules, and the links between their pages."""

import re

from harness.table import flat


def test_a_search_finds_the_same_pages_in_the_game_and_on_the_site(table, read):
    reply = table.ann.type("+rule/search riot shield")
    assert re.search(r"^ *shields ", reply, re.MULTILINE)
    page = read("/rules/?q=riot+shield", table.ann)
    assert re.search(r"Found in \d+ pages?", reply)[0] in page
    assert re.match(r"Found in .*? Celerity", flat(table.ann.type("+rule/search celer")))
    assert re.search(r"^ *health ", table.ann.type("+rule/search wounds penalties"), re.MULTILINE)
    assert "No page" in table.ann.type('+rule/search "shield riot"')
    assert "Give a word" in read("/rules/?q=%3F", table.ann)


def test_a_search_keeps_a_storytellers_rows_from_players(table, read):
    table.house('[gear."widow knife"]\nkind = "melee"\ndamage = 3\nunique = true')
    assert "widow knife" in table.st.type("+rule/search widow")
    assert "No page" in table.ann.type("+rule/search widow")
    assert "No page" in read("/rules/?q=widow", table.ann)


def test_every_link_among_the_rules_leads_to_a_page(table, client):
    def links(address):
        page = client.get(address)
        assert page.status_code == 200, address
        return set(re.findall(r'href="(/rules/[^"]+)"', page.context["body"]))

    found = {name: links(f"/rules/{name}/") for name in ("ambush", "splats", "exorcism", "vampire")}
    assert "/rules/abjuration/" in found["exorcism"]
    assert "/rules/ambush/" not in found["ambush"]
    for address in set().union(*found.values()):
        links(address)


def test_the_terms_of_a_roll_link_to_their_rules(table, client):
    table.ann.type("+roll dex vs 7 for <b>(dice)</b>")
    client.force_login(table.ann.account)
    page = client.get("/rolls/").text
    assert '(<a href="/rules/traits/">traits</a>)' in page
    assert "<b>(" not in page
