"""A slow scene played in Chromium against a live game, beside a player on telnet."""

from concurrent.futures import ThreadPoolExecutor
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from harness.live import PASSWORD
from harness.looking import PHONE, overflows, serious_findings
from harness.table import flat

pytestmark = [pytest.mark.live, pytest.mark.slow]
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def bob(game):
    """Ann has a character too, and is not connected."""
    game.create("Ann").type("+stat dex=3, stealth=2, wp=3")
    return game.create("Bob")


def test_it_is_played_on_a_phone_and_every_page_passes_axe(page, game, bob):
    findings = []

    def inspect():
        assert not overflows(page), page.url
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            findings.extend(serious_findings(page))

    def press(name):
        with page.expect_navigation():
            page.get_by_role("button", name=name, exact=True).click()

    page.set_viewport_size(PHONE)
    page.goto("/scenes/new/")
    page.get_by_label("Name").fill("Ann")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_label("Title").fill("Letters")
    page.get_by_label("Names to invite").fill("Bbo")
    page.get_by_label("The opening post").fill("Dear Bob,\n\nthe mill is haunted.")
    press("Begin")
    expect(page.get_by_role("alert")).to_contain_text("Bbo")
    inspect()
    page.get_by_label("Names to invite").fill("Bob")
    press("Begin")
    assert "Ann invites you to Letters" in flat(bob.heard())
    bob.type("+scene/pose 1=:writes back.")

    page.goto("/scenes/")
    expect(page.get_by_text("1 unread, your turn")).to_be_visible()
    inspect()
    page.get_by_role("link", name="Letters").click()
    expect(page.get_by_text("Unread from here")).to_be_in_viewport()
    page.get_by_label("Your post").fill("She creeps up to it.")
    page.get_by_text("Roll dice").click()
    page.get_by_label("Dice", exact=True).fill("dex + stealth")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.reload()
    expect(page.locator(".past-roll")).to_have_count(1)
    expect(page.get_by_label("Your post")).to_have_value("She creeps up to it.")
    press("Post")
    expect(page.get_by_role("status")).to_be_in_viewport()
    for summary in page.locator("summary").all():
        summary.click()
    expect(page.get_by_text("3 Dexterity")).to_be_visible()
    inspect()
    assert "It is your turn" in flat(bob.heard())

    page.goto("/scenes/?q=haunted")
    expect(page.locator("q")).to_contain_text("the mill is haunted")
    inspect()
    page.get_by_role("link", name="Letters").click()
    page.get_by_label("Your post").fill("Too late.")
    page.context.clear_cookies(name="sessionid")
    press("Post")
    expect(page.get_by_label("This was not posted")).to_have_value("Too late.")
    inspect()
    assert findings == []
    assert "Traceback" not in game.server_log()


def test_a_post_outlasts_a_reload_another_form_and_a_lost_reply(page, game, bob):
    def press(name):
        with page.expect_navigation():
            page.get_by_role("button", name=name, exact=True).click()

    def lose_the_reply(route):
        route.fetch(max_redirects=0)
        page.context.clear_cookies(name="messages")
        route.abort()

    page.goto("/scenes/new/")
    page.get_by_label("Name").fill("Ann")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_label("The opening post").fill("It begins.")
    page.wait_for_load_state()
    page.reload()
    page.get_by_label("Title").fill("Drafts")
    press("Begin")
    address, box = page.url, page.get_by_label("Your post")
    expect(page.locator(".pose")).to_have_text(["It begins."])

    box.fill("Twenty minutes.")
    page.reload()
    page.get_by_text("Members and sharing").click()
    press("Agree to share the log")
    expect(box).to_have_value("Twenty minutes.")
    page.route("**/scenes/*/?page=last", lose_the_reply, times=1)
    with page.expect_event("framenavigated"):
        page.get_by_role("button", name="Post", exact=True).click()
    page.goto(address)
    expect(page.locator(".pose")).to_have_count(2)
    expect(box).to_have_value("Twenty minutes.")
    press("Post")
    expect(page.locator(".pose")).to_have_text(["It begins.", "Twenty minutes."])
    assert page.evaluate("sessionStorage.length") == 0

    box.fill("For nobody else.")
    press("Sign out")
    assert page.evaluate("sessionStorage.length") == 0


def test_a_form_sent_many_times_at_once_rolls_once_and_a_backup_keeps_the_search(game, bob):
    number = bob.type("+scene/new Dice").split("]")[0].split()[-1]
    cookies = CookieJar()
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(cookies))

    def post(address, **fields):
        token = next(cookie.value for cookie in cookies if cookie.name == "csrftoken")
        form = urlencode({"csrfmiddlewaretoken": token, **fields}).encode()
        with browser.open(f"{game.url}{address}", form, timeout=60) as response:
            return response.status

    def roll(_):
        return post(f"/scenes/{number}/", do="roll", pool="4", ticket="one")

    browser.open(f"{game.url}/auth/login/", timeout=60).close()
    post("/auth/login/", username="Bob", password=PASSWORD)
    with ThreadPoolExecutor(6) as threads:
        assert set(threads.map(roll, range(6))) == {200}
    bob.type(f"+scene/pose {number}=He finds a lantern.")

    backup = game.data.root.parent / "scenes.zip"
    assert game.launcher("backup", str(backup)).returncode == 0
    bob.type(f"+scene/typo {number}=lantern=candle")
    game.down()
    restored = game.launcher("restore", str(backup))
    assert restored.returncode == 0, restored.stderr
    game.up()
    assert roll(0) == 200
    bob = game.connect("Bob")
    assert bob.type(f"+scene/log {number}").count("Roll #") == 1
    bob.type(f"+scene/pose {number}=He lights the lantern.")
    assert "Dice: 2 lines" in bob.type("+scene/search lantern")
    assert "No scene" in bob.type("+scene/search candle")
