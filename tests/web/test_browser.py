"""The web client and the site in Chromium, with no other host in reach."""

import pytest
from playwright.sync_api import expect

from harness.live import PASSWORD

pytestmark = pytest.mark.live
expect.set_options(timeout=20_000)


def output(page):
    return page.locator(".lm_content .content").first


def enter(page, line):
    page.locator(".inputfield").fill(line)
    page.locator(".inputfield").press("Enter")


def play_as(page, game, name):
    game.create(name).close()
    page.goto("/webclient/")
    expect(output(page)).to_contain_text("connect <name> <password>")
    enter(page, f"connect {name} {PASSWORD}")
    expect(output(page)).to_contain_text("You become")


def sign_in(page, name):
    page.goto("/auth/login/")
    page.fill("[name=username]", name)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    expect(page.locator("#user_options")).to_contain_text(name)


def test_a_player_logs_in_and_rolls(page, game):
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    play_as(page, game, "Ann")
    enter(page, "+roll 3")
    expect(output(page)).to_contain_text("[Roll #")
    expect(output(page)).to_contain_text("This is a rehearsal")
    assert {url.partition("?")[0].rstrip("/") for url in sockets} == {
        f"ws://127.0.0.1:{game.port + 2}"
    }


def test_markup_in_a_pose_stays_text(page, game):
    play_as(page, game, "Bea")
    poser = game.connect()
    html = "<img src=x onerror=alert(1)><b>bold</b> &amp;"
    links = ["|lcquit|ltclick me|le", "||lcquit||ltclick me||le", "|l|lcc|lt|lequit|ltclick me|le"]
    for number, markup in enumerate([html, *links]):
        poser.type(f":holds up {markup} as sign {number}.")
        pose = output(page).locator("div", has_text=f"as sign {number}.")
        expect(pose).to_contain_text(html if markup == html else "click me")
        expect(pose.locator("a, img, b, [onclick]")).to_have_count(0)


def test_the_chosen_font_outlasts_the_page(page):
    page.goto("/webclient/")
    page.click("#optionsbutton:visible")
    page.get_by_label("Font").select_option("Courier New")
    page.reload()
    expect(page.locator("body")).to_have_css("font-family", '"Courier New", monospace')


def test_the_site_and_its_menus_work(page):
    sign_in(page, "admin")
    page.click("#user_options")
    page.click("text=Manage Characters")
    expect(page).to_have_url("/characters/manage/")
    for address in ("/characters/detail/admin/1/", "/channels/", "/help/", "/admin/", "/"):
        assert page.goto(address).ok, address


@pytest.mark.parametrize("form", ["create/", "update/admin/1/", "delete/admin/1/"])
def test_characters_cannot_be_changed_from_the_site(page, form):
    page.goto(f"/characters/{form}")
    expect(page.locator("body")).to_contain_text("made and changed in the game")
