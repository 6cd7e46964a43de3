"""The game's records in Django's admin."""

import html
import re

import pytest
from django.apps import apps
from django.utils.html import strip_tags

from maple_shade.web.records import site
from maple_shade.world.models import (
    CalendarEvent,
    Cell,
    Entry,
    LedgerLine,
    Sanction,
    Sheet,
    StoredRoll,
)


def address(model):
    return f"/admin/maple_shade/{model._meta.model_name}/"


def test_an_admin_can_list_search_and_open_every_table_but_replays(table, client, exorcism):
    table.st.type("+money/grant Ann=5/a find")
    table.ann.type("+roll 3")
    client.force_login(table.admin.account)
    index = client.get("/admin/").text
    for model in apps.get_app_config("maple_shade").get_models():
        if getattr(model, "nobody_reads", False):
            assert client.get(address(model)).status_code == 404
        elif not model._meta.proxy:
            assert address(model) in index
            assert client.get(f"{address(model)}?q=Ann").status_code == 200
            if row := model.objects.first():
                assert client.get(f"{address(model)}{row.pk}/change/").status_code == 200


@pytest.mark.parametrize("model", [Entry, LedgerLine, Sheet])
def test_not_even_a_superuser_can_change_a_record(table, client, model):
    table.st.type(f"+money/grant {table.ann.name}=5/a find")
    account = table.admin.account
    account.is_superuser = account.is_staff = True
    account.save()
    client.force_login(account)
    row, before = model.objects.first(), table.snapshot()
    for form in ("add/", f"{row.pk}/change/", f"{row.pk}/delete/"):
        assert client.post(f"{address(model)}{form}", {"post": "yes"}).status_code == 403
    client.post(address(model), {"action": "delete_selected", "_selected_action": row.pk})
    assert table.snapshot() == before


def test_players_and_builders_are_turned_away(table, visit):
    for who in (None, table.ann, table.player("Bea", "Builder")):
        for page in ("/admin/", address(Sheet), f"{address(Sheet)}1/change/", "/admin/evennia/"):
            assert "login/" in visit(page, who).url


def test_a_storyteller_reads_sheets_but_not_private_words(table, visit):
    assert table.ann.name in visit(address(Sheet), table.st).text
    private = [
        model
        for model in apps.get_app_config("maple_shade").get_models()
        if model.__module__.endswith(".community") or model.__name__ == "Notice"
    ]
    assert {visit(address(model), table.st).status_code for model in private} == {403}


def test_a_table_is_for_admins_alone_unless_it_says_otherwise(table, visit, monkeypatch):
    assert visit(address(LedgerLine), table.st).status_code == 200
    monkeypatch.delattr(LedgerLine, "storytellers_read")
    assert visit(address(LedgerLine), table.st).status_code == 403


def test_no_record_shows_json_a_count_of_seconds_or_cents(table, client, exorcism):
    table.st.type("+money/grant Ann=1234.56/a find")
    for line in ("+hurt Ann=2l", "+combat/start Bob vs Cal", "+effect Ann=Dazed: -1 die for 1 day"):
        table.st.type(line)
    table.ann.type("+request Rent=How much?")
    table.bob.type("say Rain.")
    table.ann.type("+report Bob is gloomy.")
    assert "Bob" in table.st.type("+mute Bob=1 hour/gloom")
    table.st.type("+events/create The wake=in 3 days")
    assert Sanction.objects.exists()
    assert CalendarEvent.objects.exists()
    table.ann.log_out()
    client.force_login(table.admin.account)
    pages = [f"/records/journal/{entry.pk}/" for entry in Entry.objects.all()]
    for model in site._registry:
        if row := model.objects.last():
            pages += [address(model), f"{address(model)}{row.pk}/change/"]
    for page in pages:
        words = html.unescape(strip_tags(client.get(page).text))
        assert not re.findall(r"""\d{9}|123456|[{[]["'{]|object \(""", words), page


def test_a_number_finds_that_record_alone(table, client):
    for amount in (15, 5, 25):
        table.st.type(f"+money/grant {table.ann.name}={amount}/{amount} finds")
        table.ann.type("+roll 2")
    client.force_login(table.st.account)
    found = client.get(f"{address(StoredRoll)}?q=2", follow=True).text
    assert re.findall(r"\[Roll #\d+", found) == ["[Roll #2"]
    assert client.get(f"{address(StoredRoll)}?q=5", follow=True).status_code == 404
    assert "Roll #3" in client.get(f"{address(StoredRoll)}?q=Ann").text
    assert re.findall(r"\+\$\d+(?=</t)", client.get(f"{address(LedgerLine)}?q=2").text) == ["+$5"]
    assert "5 finds" not in client.get(f"{address(LedgerLine)}?q=5").text


def test_history_is_the_journal(table, client, exorcism):
    client.force_login(table.st.account)
    sheet = client.get(f"{address(Sheet)}{table.ann.sheet.pk}/history/", follow=True).text
    assert "Sam: +stat Ann/wp=5" in sheet
    assert "+stat Bob" not in sheet
    cell = client.get(f"{address(Cell)}1/history/", follow=True).text
    assert "Ann: +cell/create Vigil" in cell
    assert "+stat" not in cell
    assert client.get("/admin/maple_shade/letter/1/history/").status_code == 403
