"""The house rules on the site: the admins' editor, and what everyone else reads."""

import html
import re

import pytest
from django.utils.html import strip_tags

from harness.table import flat
from maple_shade.world import house_rules
from maple_shade.world.models import RulesVersion

PAGE = "/house-rules/"
START = "tactic_cost = 4\n\n# Gear.\n[gear.knife]\nprice = 45\n"


def words(response):
    return flat(html.unescape(strip_tags(response.text)))


def draft_in(response):
    return html.unescape(re.search(r"<textarea[^>]*>\n(.*?)</textarea>", response.text, re.S)[1])


@pytest.fixture
def send(table, client):
    """As a browser sends the form."""
    table.house(START)
    client.force_login(table.admin.account)

    def post(draft, do="save", base=START):
        texts = {"draft": draft.replace("\n", "\r\n"), "base": base.replace("\n", "\r\n")}
        return client.post(PAGE, {"do": do, **texts}, follow=True)

    return post


def test_only_admins_may_read_or_send_it(table, visit, client):
    table.admin.type("+houserule/set tactic_cost=5")
    for address in (PAGE, f"{PAGE}1/"):
        assert visit(address).status_code == 302
        assert visit(address, table.admin).status_code == 200
        assert visit(address, table.st).status_code == 403
        sent = {"do": "save", "base": "tactic_cost = 5\n", "draft": "# x", "seen": "2"}
        assert client.post(address, sent).status_code == 403
    assert RulesVersion.objects.count() == 2
    assert visit("/admin/maple_shade/rulesversion/", table.st).status_code == 403
    assert visit("/admin/maple_shade/rulesversion/1/change/", table.admin).status_code == 200
    assert PAGE not in visit("/", table.st).text
    assert PAGE in visit("/", table.admin).text


def test_a_preview_says_what_changes_and_for_whom_and_saves_nothing(table, send):
    table.st.type(f"+gear/give {table.ann.name}=knife")
    draft = (
        START.replace("= 4\n", "= 5\n").replace("45", "50") + "[templates.thug.traits]\nBrawl=4\n"
    )
    page = send(draft, "preview")
    assert (
        "Saving would make 3 changes Settings: tactic_cost is now 5 (was 4). It affects everyone. "
        "gear.knife: price is now 50 (was 45). It affects Ann. "
        "templates.thug: traits.Brawl is now 4 (was 2)."
    ) in words(page)
    assert (draft_in(page), house_rules.file().read_text()) == (draft, START)


def test_saving_applies_it_keeps_line_endings_and_is_done_once(table, send):
    table.house(START.replace("\n", "\r\n"))
    draft = START.replace("45", "50")
    assert "Version 2 is in force." in words(send(draft))
    assert "in force already" in words(send(draft))
    assert house_rules.file().read_bytes() == draft.replace("\n", "\r\n").encode()
    assert (house_rules.book().gear["knife"].price, RulesVersion.objects.count()) == (50, 2)


@pytest.mark.parametrize(
    ("added", "said"),
    [
        ("prise = 3\n", "Line 6: gear.knife.prise: no such key. Did you mean price? prise = 3"),
        ("\nabout = <b>\n", "Line 7: not valid TOML: Invalid value (column 9). about = <b>"),
        ("about = [\n", "Line 6: not valid TOML"),
        ('[templates.x]\ngear = ["nife"]\n', 'Line 7: templates.x.gear: there is no "nife".'),
        ("about = " + "[" * 5000 + "\n", "nested too deeply"),
        ("#" * 500_000 + "\n", "at most 500,000 bytes"),
    ],
    ids=range(6),
)
def test_an_error_has_its_line_and_the_draft_comes_back(send, added, said):
    page = send(START + added)
    assert said in words(page)
    assert (page.status_code, draft_in(page)) == (422, START + added)
    assert house_rules.file().read_text() == START


def test_what_someone_saved_meanwhile_is_merged_into_the_draft(table, send):
    table.admin.type("+houserule/set tactic_cost=6")
    now = house_rules.file().read_text()
    page = send(START.replace("45", "50"))
    assert (page.status_code, house_rules.file().read_text()) == (409, now)
    assert draft_in(page) == now.replace("45", "50")
    assert "Version 3 is in force" in words(send(draft_in(page), base=now))


def test_a_clash_with_a_hand_edit_keeps_both_until_it_is_settled(send):
    house_rules.file().write_text(by_hand := START.replace("45", "60"))
    clashing = draft_in(send(START.replace("45", "50")))
    assert "price = 50\n=======\nprice = 60\n" in clashing
    assert "Line 5: your draft and the file differ" in words(send(clashing, base=by_hand))
    assert house_rules.file().read_text() == by_hand


def test_a_bad_hand_edit_is_shown_to_be_mended(send, client):
    house_rules.file().write_bytes(b"# Caf\xe9\ntactic_cost = 9\n")
    page = client.get(PAGE)
    assert "is not in force" in words(page)
    assert "Line 1: line 1 is not UTF-8" in words(page)
    assert "Version 3 is in force" in words(send("# Café\ntactic_cost = 9\n", base=draft_in(page)))
    assert house_rules.book().settings.tactic_cost == 9


def test_a_draft_comes_back_to_someone_who_was_signed_out(send, client):
    client.logout()
    assert draft_in(send("# An hour's work")) == "# An hour's work"


def test_reverting_is_previewed_and_never_passes_over_an_unseen_change(table, send, client):
    send(START.replace("45", "50"))
    assert "price is now 45 (was 50)" in words(client.get(f"{PAGE}1/"))
    table.admin.type("+houserule/set tactic_cost=6")
    assert "have changed since" in words(client.post(f"{PAGE}1/", {"seen": "2"}))
    assert "Version 4 is in force" in words(client.post(f"{PAGE}1/", {"seen": "3"}, follow=True))
    assert house_rules.file().read_text() == START
    assert (
        client.get(f"{PAGE}9/").status_code == client.get(f"{PAGE}{'9' * 30}/").status_code == 404
    )


def test_players_read_what_staff_changed_but_not_what_is_for_storytellers(table, visit):
    assert "as they come" in table.ann.type("+rule house")
    table.house(f'{START}[traits.Riding]\nkind = "skill"\n[templates.Assassin]\ngear = ["knife"]\n')
    table.admin.type('+houserule/set gear.Grail={ kind = "tool", unique = true }')
    for reader, sees_all in ((table.ann, False), (table.st, True)):
        for page in (flat(reader.type("+rule house")), words(visit("/rules/house/", reader))):
            assert re.search(r"tactic_cost ?4 \(was 3\)", page)
            assert re.search(r"Riding ?added, with kind skill", page)
            assert {word in page for word in ("Assassin", "Templates", "Grail")} == {sees_all}
    assert "Assassin" not in visit("/rules/house/").text
    assert "/rules/house/" in visit("/rules/").text


def test_panels_follow_at_once(table, wire):
    table.ann.type("+hurt 2b")
    assert "-1" in str(wire.watch(table.ann)["health"])
    table.admin.type("+houserule/set health.hurt.penalty=4")
    assert "-4" in str(wire.parts(table.ann)["health"])
