"""Reading and playing scenes on the site, through Django's test client."""

import html
import re

import pytest
from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from harness.table import flat
from maple_shade.web.scene_forms import DEEDS
from maple_shade.world.kernel import outage
from maple_shade.world.kernel.storage_faults import Trouble
from maple_shade.world.models import Scene, SceneLine, StoredRoll
from maple_shade.world.scenes import slow

DRAFT = "Twenty minutes' <b>work</b>."


def words(response):
    main = re.search(r"<main.*</main>", response.text, re.DOTALL)[0]
    return flat(html.unescape(strip_tags(main.replace("><", "> <"))))


def drafts(response):
    boxes = re.findall(r"<textarea[^>]*>\n(.*?)</textarea>", response.text, re.DOTALL)
    return [html.unescape(box) for box in boxes]


class Tab:
    """A page that someone has open, with the hidden fields of its forms."""

    def __init__(self, player, address="/scenes/1/"):
        self.client, self.address = Client(enforce_csrf_checks=True), address
        self.client.force_login(player.account)
        self.page = self.client.get(address)
        self.hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', self.page.text))

    def send(self, do="", **fields):
        return self.client.post(self.address, {**self.hidden, "do": do, **fields}, follow=True)


@pytest.fixture
def letters(table):
    table.ann.type(f"+scene/new Letters={table.bob.name}")
    table.bob.type("+scene/join")
    return Scene.objects.get()


def test_the_list_marks_ones_own_and_shows_others_nothing(table, letters, visit):
    table.ann.type("+scene/pose 1=Dear Bob.")
    assert "Letters slow private 1 unread, your turn" in words(visit("/scenes/", table.bob))
    assert "Dear Bob." in words(visit("/scenes/?q=dear", table.bob))
    for other in (table.cal, None):
        assert "Letters" not in visit("/scenes/", other).text
        assert words(visit("/scenes/?q=dear", other)) == words(visit("/scenes/?q=zzz", other))


def test_reading_marks_where_one_left_off_and_counts_in_the_game(table, letters, visit):
    table.ann.type("+scene/pose 1=First.")
    table.bob.type("+scene/unread")
    table.ann.type("+scene/pose 1=Second.")
    assert re.search("First.*Unread from here.*Second", words(visit("/scenes/1/", table.bob)))
    assert "Unread" not in words(visit("/scenes/1/", table.bob))
    assert "have read all" in table.bob.type("+scene/unread")


def test_a_long_scene_opens_where_one_left_off(table, letters, visit, monkeypatch):
    monkeypatch.setattr("maple_shade.web.scenes._LINES_PER_PAGE", 2)
    for number in range(5):
        table.ann.type(f"+scene/pose 1=Part{number}.")
    assert "Part4" in visit("/scenes/1/?page=3", table.bob).text
    assert slow.unread(letters, table.bob.sheet).count() == 5
    for first in (0, 2, 4, 4):
        assert f"Part{first}" in visit("/scenes/1/", table.bob).text
    assert "Part3" in visit("/scenes/1/?line=4", table.bob).text
    for odd in ("line=²", "line=٣", f"line={'9' * 40}", "page=-1", "page=x"):
        assert visit(f"/scenes/1/?{odd}", table.bob).status_code == 200


def test_a_roll_opens_into_the_why_that_its_reader_may_see(table, letters, visit):
    ann = table.ann
    ann.type("+stat dex=3, brawl=1")
    ann.type("+scene/roll 1=dex+brawl")
    for player in (ann, table.bob):
        why = flat(player.type("+why 1").split("\n", 1)[1])
        assert why in words(visit("/scenes/1/", player))
    assert "3 Dexterity" in words(visit("/scenes/1/", ann))
    assert "3 Dexterity" not in words(visit("/scenes/1/", table.bob))
    table.st.type(
        f"+undo {re.search(r'(\d+), Ann: .scene/roll', table.st.type('+journal Ann'))[1]}"
    )
    assert "Void: a storyteller undid" in words(visit("/scenes/1/", table.bob))


def test_a_post_is_the_commands_and_takes_effect_once(table, letters):
    table.bob.heard()
    tab = Tab(table.ann)
    for _ in range(2):
        assert "Posted." in words(tab.send("pose", draft=":writes.\r\n[Roll #9] Ann"))
    assert SceneLine.objects.get().text == "Ann writes.\n[Roll #9] Ann"
    assert table.bob.heard().count("Ann posts") == 1
    assert "[Roll" not in words(Tab(table.bob).page)
    tab.send("pose", draft="Other words, after the Back button.")
    Tab(table.ann).send("pose", draft="Other words, after the Back button.")
    assert SceneLine.objects.count() == 3


def test_a_roll_is_made_once_and_keeps_the_post_beside_it(table, letters):
    table.ann.type("+stat wp=3")
    table.ann.log_out()
    tab = Tab(table.ann)
    for draft in (DRAFT, f"{DRAFT} More."):
        assert draft in drafts(tab.send("roll", pool="3 vs 7", wp="on", draft=draft))
    assert StoredRoll.objects.count() == SceneLine.objects.count() == 1
    assert table.ann.sheet.spent == {"Willpower": 1}


def test_whatever_stops_a_post_hands_its_text_back(table, letters, monkeypatch):
    def refused(tab, why, draft=DRAFT):
        page = tab.send("pose", draft=draft)
        assert page.status_code >= 400
        assert why in words(page)
        assert draft in drafts(page)
        assert not SceneLine.objects.exists()

    tab = Tab(table.bob)
    refused(tab, "at most 8,000", "x" * 8001)
    with monkeypatch.context() as patch:
        patch.setattr(outage, "current", outage.Outage(Trouble.FULL, ""))
        refused(tab, "disk is full")
    with monkeypatch.context() as patch, table.expecting_errors():
        patch.setattr(slow.turns, "next_up", _failing_once(slow.turns.next_up))
        refused(tab, "made a mistake")
    stale, signed_out = Tab(table.bob), Tab(table.bob)
    stale.hidden["csrfmiddlewaretoken"] = "x" * 64
    refused(stale, "another site")
    del signed_out.client.cookies["sessionid"]
    refused(signed_out, "signed out")
    refused(Tab(table.cal, "/scenes/new/"), "a title")
    table.ann.type("+scene/stop 1")
    refused(tab, "is over")


def _failing_once(function):
    faults = [RuntimeError("A bug.")]

    def failing(*arguments):
        if faults:
            raise faults.pop()
        return function(*arguments)

    return failing


def test_an_outsiders_form_does_nothing_and_tells_nothing(table, letters):
    tab, before = Tab(table.cal, "/scenes/new/"), table.snapshot()
    for deed in DEEDS:
        pages = set()
        for tab.address in ("/scenes/1/", "/scenes/9/"):
            pages.add(words(tab.send(deed, draft="x", pool="3", names="Cal", title="x")))
        assert len(pages) == 1
    assert table.snapshot() == before


def test_a_scene_is_played_from_start_to_sharing_without_the_game(table, visit):
    ann, bob = table.ann, table.bob
    for player in (ann, bob):
        player.log_out()
    new = Tab(ann, "/scenes/new/")
    assert "No character" in words(new.send(title="Letters", names="Zed", draft=DRAFT))
    for _ in range(2):
        assert DRAFT in words(new.send(title="Letters", names="Bob", draft=DRAFT))
    number = Scene.objects.get().pk
    address = f"/scenes/{number}/"
    assert "You are invited" in words(Tab(bob, address).page)
    Tab(bob, address).send("join")
    Tab(bob, address).send("pose", draft="I am 100%%right.")
    tab = Tab(bob, address)
    assert "I am 100%right. Yes. (edited)" in words(
        tab.send("edit", draft=f"{drafts(tab.page)[1]} Yes.")
    )
    Tab(bob, address).send("pose", draft="Later.")
    assert "posed again since" in words(tab.send("undo"))
    Tab(ann, address).send("title", title="Post", summary="Two letters.")
    assert "Only a storyteller" in words(Tab(bob, address).send("stop"))
    Tab(ann, address).send("stop")
    for player in (ann, bob):
        assert visit(address).status_code == 404
        Tab(player, address).send("share")
    assert "Two letters." in words(visit(address))
    assert "<form" not in visit(address).text


def test_the_dead_cannot_post_and_keep_their_draft(table, letters):
    tab = Tab(table.ann)
    table.st.type("+health/dead Ann")
    page = tab.send("pose", draft=DRAFT)
    assert "Ann is dead, and cannot speak or pose." in words(page)
    assert DRAFT in drafts(page)
    assert not SceneLine.objects.filter(text__contains="Twenty").exists()


def test_a_summary_is_not_for_someone_who_was_removed(table, letters, visit):
    def shown_to(player):
        pages = ("/scenes/", "/scenes/1/", "/scenes/1.txt", "/scenes/?q=butler")
        replies = [player.type(line) for line in ("+scene 1", "+scene/search butler")]
        return ["did it" in text for text in (*replies, *(visit(at, player).text for at in pages))]

    table.ann.type("+scene/remove Bob")
    table.ann.type("+scene/summary The butler did it.")
    assert all(shown_to(table.ann))
    assert not any(shown_to(table.bob))


def test_a_withdrawn_post_is_handed_back(table, letters):
    table.ann.type(f"+scene/pose 1={DRAFT}")
    page = Tab(table.ann).send("undo", draft=DRAFT)
    assert SceneLine.objects.get().withdrawn
    assert drafts(page).count(DRAFT) == 1


def test_an_entitys_dice_are_hidden_in_every_view_of_a_log(table, letters, visit):
    ann, st = table.ann, table.st
    st.type("+entity/create Wisp=kind ghost, rank 2, power 3, bane salt")
    table.load("Wisp", 9, 8, 7)
    st.type("+as Wisp=+scene/roll 1=power")
    replies = map(ann.type, ("+scene/log 1", "+scene/search Wisp", "+why 1"))
    pages = (visit(at, ann).text for at in ("/scenes/1/", "/scenes/1.txt", "/scenes/?q=wisp"))
    for shown in map(flat, (*replies, *pages)):
        assert "3 successes" in shown
        assert "9 8 7" not in shown
        assert "= 3" not in shown
    assert "9 8 7" in visit("/scenes/1/", st).text


def test_a_posts_colour_is_on_the_page_and_in_its_edit_box_but_not_in_the_download(
    table, letters, visit
):
    Tab(table.ann).send("pose", draft=":seals it in %cr<b>wax%cn.")
    page = visit("/scenes/1/", table.ann).text
    assert 'seals it in <span class="ink-red">&lt;b&gt;wax</span>.' in page
    assert "seals it in %xr&lt;b&gt;wax%xn.</textarea>" in page
    assert "Ann seals it in <b>wax." in visit(reverse("scene-download", args=[1]), table.ann).text
