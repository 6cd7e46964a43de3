"""The web client on a network that cuts, stalls and half-opens, and on a game that restarts."""

import random
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from harness.live import PASSWORD
from harness.relay import Relay
from maple_shade.server.conf.launch import Launch

pytestmark = [pytest.mark.live, pytest.mark.slow]
PATIENCE = 90_000
THROUGH_RELAY = """
window.WebSocket = class extends WebSocket {
  constructor(_, protocol) { super("ws://127.0.0.1:%d", protocol); }
};"""
# On a busy machine a restart can outlast the minute after which a command is handed back.
NEVER_STALE = """(() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (message) {
    send.call(this, message.replace(/"age":([0-9.]+)/, (_, age) => `"age":${Math.min(age, 50)}`));
  };
})()"""


class Tab:
    """A player's browser, with a network of its own."""

    def __init__(self, browser, game, name):
        self.relay = Relay(Launch(game.port).websocket_port)
        self.context = browser.new_context(base_url=game.url)
        self.context.set_default_timeout(PATIENCE)
        self.context.add_init_script(THROUGH_RELAY % self.relay.port)
        self.page, self.errors = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.goto("/webclient/")
        self.box, self.waiting = self.page.locator("#line"), self.page.locator("#outbox li")
        self.scene, self.status = self.page.locator("#scene"), self.page.locator("#link span")
        self.log_in(name)

    def log_in(self, name):
        self.page.get_by_label("Name").fill(name)
        self.page.get_by_label("Password").fill(PASSWORD)
        self.page.get_by_role("button", name="Log in").click()
        self.playing(name)

    def playing(self, name):
        expect(self.page.locator("#character")).to_contain_text(name, timeout=PATIENCE)

    def send(self, line):
        self.box.fill(line)
        self.box.press("Enter")

    def sees(self, text):
        expect(self.scene).to_contain_text(text, timeout=PATIENCE)

    def settled(self):
        expect(self.waiting).to_have_count(0, timeout=PATIENCE)

    def go_offline(self):
        self.relay.refusing = True
        self.relay.cut()
        expect(self.status).to_contain_text("is lost")

    def found(self, pattern):
        return re.findall(pattern, "\n".join(self.scene.locator("> *").all_text_contents()))


@pytest.fixture(scope="module")
def staff(game):
    staff = game.connect()
    for name in ("Ann", "Bob"):
        player = game.create(name)
        for line in (f"@tel {name}=here", f"+stat {name}/resources=3", f"+approve {name}"):
            staff.type(line)
        player.send("quit")
    return staff


@pytest.fixture
def tab(browser, game, staff):
    tabs = []

    def opened(name):
        tabs.append(Tab(browser, game, name))
        return tabs[-1]

    yield opened
    for one in tabs:
        one.context.close()
        one.relay.close()
    assert [error for one in tabs for error in one.errors] == []


def spendings(game, reason):
    rows = game.sql("SELECT line FROM maple_shade_entry ORDER BY id")
    return [row["line"] for row in rows if re.match(rf"\+money/spend 1={reason}", row["line"])]


def test_a_purchase_whose_answer_is_lost_happens_once_and_is_reported(tab, game):
    ann = tab("Ann")
    ann.relay.half_open("down")
    ann.send("+money/spend 1=gum")
    expect(ann.waiting).to_contain_text("+money/spend 1=gum")
    # Nothing tells the browser: it must find out for itself that the link is dead.
    expect(ann.status).to_contain_text("is lost", timeout=15_000)
    ann.settled()
    ann.sees("You spend $1")
    assert (len(spendings(game, "gum")), len(ann.found("You spend"))) == (1, 1)


def test_what_is_sent_offline_waits_in_view_and_outlasts_the_page(tab, staff):
    ann = tab("Ann")
    ann.go_offline()
    for line in (":waits one.", ":thinks better of it.", ":waits two."):
        ann.send(line)
    ann.waiting.nth(1).get_by_role("button", name="Take back").click()
    expect(ann.box).to_have_value(":thinks better of it.")
    staff.heard()
    ann.page.reload()
    ann.relay.refusing = False
    assert re.findall("Ann ((?:waits|thinks).*)", staff.expect("waits two")) == [
        "waits one.",
        "waits two.",
    ]


def test_a_line_that_waited_behind_a_quit_comes_back_as_a_draft(tab):
    ann = tab("Ann")
    ann.go_offline()
    for line in ("quit", ":thinks again."):
        ann.send(line)
    ann.relay.refusing = False
    ann.page.get_by_role("button", name="Reconnect").click()
    assert "again" not in ann.page.evaluate("JSON.stringify({...localStorage})")
    ann.log_in("Ann")
    expect(ann.box).to_have_value(":thinks again.")


def test_a_stale_command_and_a_refused_one_come_back(tab, game):
    ann = tab("Ann")
    ann.send("+roll dexterty")
    expect(ann.box).to_have_value("+roll dexterty")
    ann.go_offline()
    ann.send("+money/spend 1=late")
    ann.page.evaluate("{ const now = Date.now; Date.now = () => now() + 61_000; }")
    ann.relay.refusing = False
    ann.sees("Not sent, because it waited too long")
    expect(ann.box).to_have_value("+money/spend 1=late")
    assert spendings(game, "late") == []


def test_missed_lines_come_once_under_a_mark_on_any_device(tab, staff):
    bob = tab("Bob")
    staff.type(":says before.")
    bob.sees("says before")
    bob.page.wait_for_timeout(1500)  # It reports what it has shown once a second.
    bob.go_offline()
    for line in (":says first.", "page Bob=says second", "think says never", ":says third."):
        staff.type(line)
    bob.relay.refusing = False
    bob.sees("says third")
    said = r"Unread|says (?:before|first|second|never|third)"
    in_order = ["says before", "Unread", "says first", "says second", "says third"]
    assert bob.found(said)[-5:] == in_order

    bob.page.wait_for_timeout(1500)
    bob.go_offline()
    staff.type(":says fourth.")
    phone = tab("Bob")
    phone.sees("says fourth")
    assert phone.found(f"{said}|says fourth") == [
        *(line for line in in_order if line != "Unread"),
        *("Unread", "says fourth"),
    ]


def test_a_tab_that_hears_of_a_stop_only_after_the_restart_comes_back(tab, game):
    ann = tab("Ann")
    # Its clock stands still, so that it does not give the silent link up for dead.
    ann.page.evaluate("{ window.now = Date.now; const at = now(); Date.now = () => at; }")
    with ann.page.expect_websocket(timeout=4 * PATIENCE), ann.relay.stalled():
        game.down()
        game.up()
    ann.playing("Ann")
    ann.page.evaluate("{ Date.now = now; }")
    ann.send(":is back.")
    ann.sees("Ann is back.")


def faults_for(game, ann, bob):
    def restart(*parts):
        game.kill(*parts)
        game.up()

    def reopen(one, name):
        one.page.reload()
        one.playing(name)

    return {
        "cut the writer": ann.relay.cut,
        "cut the reader": bob.relay.cut,
        "stall the writer": lambda: ann.relay.stall(4),
        "stall the reader": lambda: bob.relay.stall(4),
        "stall the writer past its patience": lambda: ann.relay.stall(14),
        "lose what the writer sends": lambda: ann.relay.half_open("up"),
        "lose what the writer is sent": lambda: ann.relay.half_open("down"),
        "half-open the reader": bob.relay.half_open,
        "reload the writer's page": lambda: reopen(ann, "Ann"),
        "reload the game": game.reload,
        "kill the Server": lambda: restart("server"),
        "kill both": restart,
    }


def test_of_a_thousand_lines_none_is_lost_or_doubled(tab, game):
    ann, bob, chance = tab("Ann"), tab("Bob"), random.Random(1)
    ann.context.add_init_script(NEVER_STALE)
    ann.page.evaluate(NEVER_STALE)
    forms = [":writes line{}.", "page Bob=line{}", "+money/spend 1=line{}", "+roll 3"]
    lines = [chance.choices(forms, (6, 2, 1, 1))[0].format(number) for number in range(1000)]
    faults = faults_for(game, ann, bob)
    due = chance.sample([*faults] * 2 + ["cut the writer", "cut the reader"] * 8, 40)
    rolls_before = len(game.sql("SELECT id FROM maple_shade_storedroll"))
    for at, fault in zip(range(0, 1000, 25), due, strict=True):
        # All at once, so that the fault finds some done, one on its way and the rest waiting.
        ann.page.evaluate(
            """(lines) => lines.forEach((line) => {
                const box = document.getElementById("line");
                box.value = line;
                box.form.requestSubmit();
            })""",
            lines[at : at + 25],
        )
        ann.page.wait_for_timeout(chance.randrange(300))
        faults[fault]()
        ann.settled()
        assert ann.box.input_value() == "", f"Handed back after: {fault}"
    ann.send(":is finished.")
    bob.sees("Ann is finished.")

    def numbers(*starts):
        return [re.search(r"line\d+", line)[0] for line in lines if line.startswith(starts)]

    assert bob.found(r"line\d+") == numbers(":", "page")
    assert [line.partition("=")[2] for line in spendings(game, "line")] == numbers("+money")
    rolls = len(game.sql("SELECT id FROM maple_shade_storedroll")) - rolls_before
    shown = Counter(bob.found(r"Roll #\d+"))
    assert (rolls, len(shown), max(shown.values())) == (lines.count("+roll 3"), rolls, 1)
