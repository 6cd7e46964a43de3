import html
import os
import re
import shutil
from collections import defaultdict

import evennia
import pytest
from django.test import Client
from playwright.sync_api import sync_playwright

from harness.forms import Form
from harness.live import running
from harness.table import flat

# The first does half the work of the others.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")
# Without these Chromium contacts other hosts of its own accord.
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


# Not for the whole run: while Playwright's event loop lives, Django refuses to use a database.
@pytest.fixture(scope="module")
def browser():
    if not (chromium := next(filter(None, map(shutil.which, CHROMIUMS)), None)):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Chromium is not installed, so the web client cannot be tried.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    with running(tmp_path_factory.mktemp("web") / "game") as game:
        yield game


@pytest.fixture
def page(browser, game):
    """A fresh visitor. Asking another host for anything, or a script's error, fails the test."""
    faults = []

    def stay_home(route):
        if route.request.url.startswith(f"{game.url}/"):
            route.continue_()
        else:
            faults.append(f"asked for {route.request.url}")
            route.abort()

    def note_missing_file(response):
        if response.status >= 400 and "/static/" in response.url:
            faults.append(f"missing {response.url}")

    def note_refused_by_policy(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    context = browser.new_context(base_url=game.url)
    context.route("**/*", stay_home)
    page = context.new_page()
    page.on("console", note_refused_by_policy)
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("response", note_missing_file)
    yield page
    context.close()
    assert faults == []


class Wire:
    """All that the in-process game sends to its Portal, by connection."""

    def __init__(self, portal, table):
        self._portal, self._table = portal, table
        self._sent = defaultdict(list)
        self.send_AdminServer2Portal = portal.send_AdminServer2Portal

    def send_MsgServer2Portal(self, session, **sent):
        self._sent[session.sessid] += [item for item in sent.items() if item[0] != "options"]
        self._portal.send_MsgServer2Portal(session, **sent)

    def everything(self, player):
        """Since it was last asked, as (name, (arguments, details))."""
        self._table.settle()
        return self._sent.pop(player.session.sessid, [])

    def parts(self, player):
        """The Maple messages since it was last asked: the latest of each."""
        sent = self.everything(player)
        return {name[6:]: args[0] for name, (args, _) in sent if name.startswith("maple_")}

    def ask(self, player, name, *arguments):
        self.everything(player)
        player.session.data_in(**{name: [list(arguments), {}]})
        return self.parts(player)

    def watch(self, player):
        return self.ask(player, "supports_set", "Char.Items 1", "Maple 1")


@pytest.fixture
def wire(table, monkeypatch):
    service = evennia.EVENNIA_SERVER_SERVICE
    monkeypatch.setattr(service, "amp_protocol", Wire(service.amp_protocol, table))
    return service.amp_protocol


@pytest.fixture
def visit(table, client):
    """`visit(address, player)` is the site's response to them, or with no player to a stranger."""

    def get(address, player=None):
        client.logout()
        if player:
            client.force_login(player.account)
        return client.get(address)

    return get


@pytest.fixture
def exorcism(table):
    """Ann has opened one. Bob is in her cell and may join; Cal is not."""
    for player in (table.ann, table.bob, table.cal):
        table.st.type(f"+stat {player.name}/wp=5, resolve=3, composure=3, occult=3, integrity=8")
    table.ann.type("+cell/create Vigil")
    for line in (
        "+cell/add Vigil=Bob",
        "+tactic/grant Vigil=exorcism",
        "+entity/create Shade=kind ghost, rank 2, power 4, finesse 3, resistance 3, bane salt",
        "+entity/manifest Shade=materialized",
        "+banes/reveal Vigil=Shade",
        "+gear/give Ann=sample of salt",
    ):
        table.st.type(line)
    assert "opens Exorcism" in table.ann.type("+tactic exorcism=Shade")


@pytest.fixture
def sniper(table):
    """Ann is hidden with a rifle. Her placeholder's name is returned."""
    for player in (table.ann, table.bob, table.cal):
        player.type("+stat wits=3, stealth=3, dex=3, firearms=3, stamina=3")
    table.st.type("+gear/give Ann=rifle")
    table.ann.type("+wield rifle")
    mask = f"Sniper_{table.ann.sheet.pk}"
    table.ann.type(f"/cnpc 0 {mask}")
    return mask


class Tab:
    """One of a player's tabs, with no JavaScript."""

    def __init__(self, player, address):
        self.client, self.address = Client(), address
        self.client.force_login(player.account)
        self.reload()

    def reload(self):
        self._show(self.client.get(self.address))

    def send(self, do="save", fields=(), **traits):
        """Returns the words of the page that comes back."""
        changes = {f"set:{name}": str(value) for name, value in traits.items()} | dict(fields)
        assert set(changes) <= {*self.form.values, *self.form.options}
        self._sent = {**self.form.values, **changes, "do": do}
        return self.send_again()

    def send_again(self):
        self._show(self.client.post(self.address, self._sent, follow=True))
        return self.words

    def _show(self, response):
        self.response, self.form = response, Form(response.text)
        self.words = flat(html.unescape(re.sub(r"<[^>]*>", " ", response.text)))


@pytest.fixture
def tab(table):
    return Tab


@pytest.fixture
def eve(table):
    """A newcomer, not yet approved."""
    return table.player("Eve")
