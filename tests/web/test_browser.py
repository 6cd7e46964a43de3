"""The web client, the site and GMCP on one live game, with no other host in reach."""

import json
import re
import socket
import time

import pytest
from playwright.sync_api import expect

from harness.live import PASSWORD
from harness.looking import PHONE, overflows, serious_findings
from harness.web_client import enter

pytestmark = [pytest.mark.live, pytest.mark.slow]
expect.set_options(timeout=20_000)

HUNTER = "wp=5, resolve=3, composure=3, occult=3, integrity=8, dex=3"


@pytest.fixture(scope="module")
def staff(game):
    """The admin, in a room with Ann and Bob, whose cell is ready to exorcise Shade."""
    staff, ann, bob = game.connect(), game.create("Ann"), game.create("Bob")
    ann.type("+cell/create Vigil")
    for line in (
        "@tel Ann=here",
        "@tel Bob=here",
        f"+stat Ann/{HUNTER}",
        f"+stat Bob/{HUNTER}",
        "+cell/add Vigil=Bob",
        "+tactic/grant Vigil=exorcism",
        "+entity/create Shade=kind ghost, rank 2, power 2, finesse 2, resistance 2, bane salt",
        "+entity/manifest Shade=materialized",
        "+banes/reveal Vigil=Shade",
        "+gear/give Bob=sample of salt",
    ):
        staff.type(line)
    ann.close()
    bob.close()
    return staff


@pytest.fixture
def ann(page, staff):
    """The web client, logged in by keyboard alone."""
    page.goto("/webclient/")
    expect(page.get_by_label("Name")).to_be_focused()
    page.keyboard.type("Ann")
    page.keyboard.press("Tab")
    page.keyboard.type(f"{PASSWORD}\n")
    expect(page.locator("#character")).to_contain_text("Ann")
    expect(box(page)).to_be_focused()
    return page


def box(page):
    return page.get_by_label("Pose or command")


def test_a_roll_shows_as_dice_and_opens_into_its_why(ann, staff):
    staff.type("+dice/load Ann=9 8 1")
    enter(ann, "+roll dex vs 9")
    card = ann.locator(".roll-card")
    expect(card.locator(".die")).to_have_text(["9", "8", "1"])
    expect(card.locator(".hit")).to_have_text(["9"])
    expect(card).to_contain_text("Failure")
    card.get_by_role("button").press("Enter")
    expect(card).to_contain_text("3 Dexterity")
    card.get_by_role("button").click()
    expect(card).not_to_contain_text("3 Dexterity")


def test_the_panel_follows_a_wound_and_buttons_play(ann, staff, game):
    expect(ann.locator("#health")).to_contain_text("Unhurt")
    staff.type("+hurt Ann=2l")
    expect(ann.locator("#health .lethal")).to_have_count(2)
    expect(ann.locator("#timers")).to_contain_text(re.compile("A wound heals 3 days"))
    staff.type("+time/advance 1 day")
    expect(ann.locator("#timers")).to_contain_text(re.compile("A wound heals 2 days"))

    bob = game.connect("Bob")
    bob.type("+tactic exorcism=Shade")
    ann.get_by_role("button", name="Join Exorcism").click()
    expect(ann.locator("#tactic")).to_contain_text("Ann secondary")
    assert "Ann joins" in bob.heard()
    bob.type("+combat/start Ann")
    expect(ann.get_by_role("button", name="Attack Bob")).to_be_visible()
    enter(ann, "+roll 4")
    ann.locator(".roll-card button", has_text="4 dice").click()
    expect(ann.locator(".why")).to_contain_text("Faces")

    findings = serious_findings(ann)
    ann.emulate_media(color_scheme="dark")
    findings += serious_findings(ann)
    ann.set_viewport_size(PHONE)
    ann.get_by_role("button", name="Dodge").click()
    expect(ann.get_by_role("log")).to_contain_text("Ann declares: dodge")
    expect(ann.locator("#combat")).to_be_hidden()
    assert not overflows(ann)
    ann.get_by_role("button", name="Status: Hurt").click()
    expect(ann.locator("#combat")).to_contain_text("dodge")
    expect(ann.locator("#combat")).to_be_visible()
    assert findings + serious_findings(ann) == []
    for line in ("+combat/end", "+tactic/cancel", "+heal Ann=2l"):
        staff.type(line)
    bob.close()


def test_the_pose_box_completes_recalls_and_takes_several_lines(ann):
    expect(ann.get_by_role("log")).to_contain_text("You become")
    ann.keyboard.type("+comb")
    expect(ann.get_by_role("option", name="+combat")).to_be_visible()
    box(ann).fill("")
    ann.keyboard.type("+od")
    ann.keyboard.press("Tab")
    ann.keyboard.type(" dext")
    ann.keyboard.press("Tab")
    expect(box(ann)).to_have_value("+odds Dexterity")
    ann.keyboard.press("Enter")
    ann.keyboard.type(":waits.")
    ann.keyboard.press("Shift+Enter")
    ann.keyboard.type("And waits.\n")
    expect(ann.locator(".speech").last).to_have_js_property("innerText", "Ann waits.\nAnd waits.")
    enter(ann, "@password old=secret")
    ann.keyboard.type("half")
    for key, text in [
        ("ArrowUp", ":waits.\nAnd waits."),
        ("ArrowUp", "+odds Dexterity"),
        ("ArrowDown", ":waits.\nAnd waits."),
        ("ArrowDown", "half"),
    ]:
        ann.keyboard.press(key)
        expect(box(ann)).to_have_value(text)
    ann.keyboard.press("Tab")
    expect(ann.get_by_role("button", name="Send")).to_be_focused()
    kept = ann.evaluate("JSON.stringify([localStorage, sessionStorage, document.body.innerText])")
    assert "secret" not in kept
    assert PASSWORD not in kept


def test_markup_stays_text(ann, staff):
    html = "<img src=x onerror=alert(1)><b>bold</b> &amp;"
    links = ["|lcquit|ltclick me|le", "||lcquit||ltclick me||le", "|l|lcc|lt|lequit|ltclick me|le"]
    for number, markup in enumerate([html, *links, "%r[Roll #1] Ann, 9 dice: 9 -> 1 success"]):
        staff.type(f":holds up {markup} as sign {number}.")
        pose = ann.locator(".message", has_text=f"as sign {number}.")
        expect(pose).to_contain_text(html if markup == html else re.compile("click me|9 dice"))
        expect(pose.locator("a, img, b, button, [onclick]")).to_have_count(0)
    staff.type(f"+money/grant Ann=1/{html}")
    enter(ann, "+power <img alt>=2 turns")
    expect(ann.get_by_role("log")).to_contain_text("is granted $1 (<img src=x")
    expect(ann.locator("#conditions")).to_contain_text("<img alt>")
    expect(ann.locator("main img, aside img")).to_have_count(0)


def test_a_draft_and_the_login_outlast_the_page_and_a_lost_link(page, staff):
    page.add_init_script(
        "window.WebSocket = class extends WebSocket {"
        "  constructor(...given) { super(...given); window.socket = this; } }"
    )
    page.goto("/webclient/")
    expect(page.get_by_role("log")).to_contain_text("connect <name> <password>")
    enter(page, f"connect Ann {PASSWORD}")
    expect(page.locator("#character")).to_contain_text("Ann")
    box(page).fill(":begins to")
    page.reload()
    expect(box(page)).to_have_value(":begins to")

    page.route("**/webclient/key/", lambda route: route.abort())
    page.evaluate("socket.close(4000)")
    expect(page.get_by_role("status")).to_contain_text("Trying again")
    box(page).press("Enter")
    page.unroute("**/webclient/key/")
    expect(page.get_by_role("status")).to_be_empty()
    expect(page.get_by_role("log")).to_contain_text("Ann begins to")

    enter(page, "quit")
    expect(page.get_by_role("button", name="Reconnect")).to_be_visible()


def test_the_site_passes_axe_and_fits_a_phone(page, staff):
    for line in ("+scene/start A wake", ":lights a candle.", "+roll 3", "+scene/stop"):
        staff.type(line)
    staff.type("+money/grant admin=5/a find")
    page.set_viewport_size(PHONE)
    page.goto("/sheet/")
    findings = serious_findings(page)
    page.get_by_label("Name").fill("admin")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page).to_have_url("/sheet/")
    pages = ["", "rules/", "rules/creatures/", "odds/", "odds/?pool=x", "sheet/", "ledger/"]
    pages += ["auth/password/", "auth/reset/x/y/"]
    pages += ["rules/?q=soak", "records/", "records/journal/", "records/rolls/"]
    for index, address in enumerate([*pages, "rolls/", "scenes/", "scenes/1/", "admin/"]):
        page.emulate_media(color_scheme=("dark", "light")[index % 2])
        assert page.goto(f"/{address}").ok, address
        assert not overflows(page), address
        findings += serious_findings(page)
    assert findings == []
    assert page.goto("/admin/evennia/accounts/accountdb/1/change/").ok


def test_gmcp_reaches_a_telnet_client_and_outlasts_a_reload(game, staff):
    def say(message):
        line.sendall(b"\xff\xfa\xc9" + message.encode() + b"\xff\xf0")

    def hear(name):
        pattern, heard = re.compile(rb"\xff\xfa\xc9%b (.*?)\xff\xf0" % name.encode()), b""
        # The game's keep-alive bytes would hold off the socket's own timeout for ever.
        give_up = time.monotonic() + 30
        while not (found := pattern.search(heard)):
            assert time.monotonic() < give_up, heard
            heard += (chunk := line.recv(65536))
            assert chunk, "The game hung up."
        return json.loads(found[1])

    with socket.create_connection(("127.0.0.1", game.port), timeout=30) as line:
        line.sendall(b"\xff\xfd\xc9")
        say('Core.Supports.Set ["Char 1", "Maple 1"]')
        assert hear("Maple.Character")["name"] == ""
        line.sendall(f"connect Bob {PASSWORD}\r\n".encode())
        assert hear("Maple.Health")["state"] == "unhurt"
        say('Maple.Why "999"')
        assert "no roll #999" in hear("Maple.Why")["blocks"][0]["text"]
        game.reload()
        assert hear("Maple.Health")["state"] == "unhurt"
        staff.type("+hurt Bob=1b")
        assert hear("Maple.Health")["state"] == "Bruised"
    assert "Traceback" not in game.server_log()


def test_a_poses_colours_can_be_told_apart_and_read_in_both_themes(ann):
    enter(ann, ":shows " + " ".join(f"%c{letter}ink-{letter}" for letter in "xrgybmc"))
    inks = ann.locator(".speech [class^=ink-]")
    expect(inks).to_have_count(7)
    for theme in ("dark", "light"):
        ann.emulate_media(color_scheme=theme)
        assert len({*inks.evaluate_all("all => all.map(one => getComputedStyle(one).color)")}) == 7
        assert serious_findings(ann) == []
