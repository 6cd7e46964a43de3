"""Categories, search and owners, in the game and on the site."""

import pytest
from django.test import Client

from harness.table import flat
from maple_shade.world.models.community import Comment, Request


@pytest.fixture
def desk(table):
    table.ann.type("+request/plot The mill=Who owned it?")
    table.bob.type("+request Either/or=A question of aim.")
    table.st.type("+jobs/note 1=It was the ghost.")
    table.cal.type("+report/admin The ghost of Sam.")
    return table


def site_of(player):
    site = Client()
    site.force_login(player.account)
    return site


def test_requests_are_filed_listed_and_refiled(desk, settings):
    st = desk.st
    assert "Either" not in (plots := st.type("+jobs/list plot"))
    assert "The mill" in plots
    assert "filed under rules" in st.type("+jobs/category 2=ru")
    assert "Either/or" in st.type("+jobs/list rules")
    assert "stays under report" in desk.admin.type("+jobs/category 3=plot")
    assert "No category" in desk.ann.type("+request/approval Me=Now.")
    settings.MAPLE_REQUEST_CATEGORIES = ["Lore"]
    assert "The categories are general and lore." in desk.ann.type("+request")
    assert "The mill" in st.type("+jobs/list plot")


def test_a_search_reads_only_what_its_asker_may(desk):
    assert "The mill" in (found := desk.st.type("+jobs/search GHOST"))
    assert "report" not in found
    assert "report" in desk.admin.type("+jobs/search ghost cal")
    assert "The mill" in desk.ann.type("+myjobs/search owned mill")
    assert desk.ann.type("+myjobs/search ghost") == desk.ann.type("+myjobs/search aim")
    assert "at most 8 words" in desk.ann.type("+myjobs/search a b c d e f g h i")


def test_an_owner_takes_a_request_and_it_returns_to_the_queue_when_they_go(desk):
    assert "is yours" in desk.st.type("+jobs/take 1")
    assert "The mill" not in desk.admin.type("+jobs/unowned")
    assert "with Sam" in flat(desk.ann.type("+myjobs"))
    desk.st.log_out()
    desk.st.body.delete()
    assert "The mill" in desk.admin.type("+jobs/unowned")


def test_each_reads_on_the_site_what_they_read_in_the_game(desk):
    ann, st = site_of(desk.ann), site_of(desk.st)
    desk.st.log_out()
    assert Client().get("/requests/").status_code == 302
    assert "Who owned it?" in (page := ann.get("/requests/1/").text)
    assert "ghost" not in page
    assert "The mill" not in ann.get("/requests/?q=ghost").text
    assert "It was the ghost." in st.get("/requests/1/").text
    assert "Either" not in st.get("/requests/?category=plot&owner=nobody&status=open").text
    hidden = [(ann, 2), (st, 3), (st, 4), (st, 10**30)]
    assert {site.get(f"/requests/{number}/").status_code for site, number in hidden} == {404}
    assert "ghost of Sam" in site_of(desk.admin).get("/requests/3/").text


def test_forms_do_what_the_commands_do_once_and_for_those_who_may(desk):
    ann, st = site_of(desk.ann), site_of(desk.st)
    for _ in range(2):
        st.post("/requests/1/", {"ticket": "a", "do": "comment", "draft": "100%right <i>"})
    assert Comment.objects.filter(text="100%right <i>").count() == 1
    assert "Sam comments on request 1" in desk.ann.heard()
    assert "Unread" in ann.get("/requests/").text
    assert "&lt;i&gt;" in ann.get("/requests/1/").text
    assert "Unread" not in ann.get("/requests/").text
    for verb in ("note", "assign", "category"):
        form = {"ticket": "b", "do": verb, "draft": "x", "owner": "Sam", "category": "bug"}
        assert "Only a storyteller" in ann.post("/requests/1/", form).text
        assert st.post("/requests/1/", form).status_code == 302
    assert ann.post("/requests/2/", {"ticket": "c", "do": "close"}).status_code == 404
    ann.post("/requests/1/", {"ticket": "c", "do": "close"})
    done = Request.objects.get(pk=1)
    assert (done.closed, done.kind, done.assignee.name) == (True, "bug", "Sam")
