"""Logins on a live game with its throttles on: in a browser, on the wire and from the launcher."""

import http.client
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from harness.live import PASSWORD, Game, Unheard
from harness.web_client import enter
from maple_shade.server.launcher import processes

pytestmark = [pytest.mark.live, pytest.mark.slow]
expect.set_options(timeout=20_000)

NEW = "salt-iron-and-rowan"
KEPT = "JSON.stringify([localStorage, sessionStorage, document.body.textContent])"
NOTE_SOCKETS = (
    "window.WebSocket = class extends WebSocket {"
    "  constructor(...given) { super(...given); window.socket = this; } }"
)
FIRST_WORDS = """address => new Promise(resolve => {
  new WebSocket(address).onmessage = ({ data }) => {
    if (/You become|quit to leave/.test(data)) resolve(data);
  };
})"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    game = Game(tmp_path_factory.mktemp("logins") / "game", rehearsal=False)
    game.data.create()
    with game.data.settings.open("a") as settings:
        settings.write("LOGIN_THROTTLE_LIMIT = 6\n")
    try:
        game.up()
        yield game
        assert not re.search("Traceback|harbor|rowan", game.server_log())
        assert "Traceback" not in game.data.log("portal").read_text()
    finally:
        game.kill()


def knock(page, name, button="Create account", password=PASSWORD):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name=button).click()
    expect(page.locator("#character")).to_contain_text(name)


def join(page, name):
    page.add_init_script(NOTE_SOCKETS)
    page.goto("/webclient/")
    knock(page, name)


def signed_in(page):
    return page.request.get("/sheet/", max_redirects=0).status == 200


def hung_up_on(player):
    with pytest.raises(Unheard, match="hung up") as ending:
        player.expect("never said")
    return ending.value.heard


def test_quit_leaves_nothing_for_the_next_person(page, game):
    join(page, "Ann")
    assert signed_in(page)
    assert "?" not in page.evaluate("socket.url")
    enter(page, "think my secret")
    game.connect().type("page Ann=another secret")
    expect(page.get_by_role("log")).to_contain_text("another secret")
    page.get_by_label("Pose or command").fill(":has a secret draft")
    page.evaluate("socket.send(JSON.stringify(['text', ['quit'], {}]))")
    page.get_by_role("button", name="Reconnect").click()
    expect(page.get_by_label("Name")).to_be_visible()
    assert not re.search("secret|Ann|harbor", page.evaluate(KEPT))
    assert not signed_in(page)
    knock(page, "Bob")
    page.keyboard.press("ArrowUp")
    expect(page.get_by_label("Pose or command")).to_have_value("")


def test_a_password_changed_elsewhere_puts_the_browser_out(page, game):
    join(page, "Cat")
    assert signed_in(page)
    page.get_by_label("Pose or command").fill(":is halfway")
    cat = game.connect("Cat")
    assert "Password changed" in cat.type(f"password {PASSWORD}={NEW}")
    page.get_by_role("button", name="Reconnect").click()
    expect(page.get_by_label("Name")).to_be_visible()
    expect(page.get_by_role("log")).not_to_contain_text("You become")
    expect(page.get_by_label("Pose or command")).to_have_value("")
    assert not signed_in(page)
    assert "still here" in cat.type("think still here")
    knock(page, "Cat", "Log in", NEW)
    expect(page.get_by_label("Pose or command")).to_have_value(":is halfway")


def test_a_reset_link_and_the_password_page(page, game):
    dee = game.create("Dee")
    link = re.search(r"http://localhost:\d+(/\S+)", game.connect().type("+password/reset Dee"))[1]
    assert "changed or reset" in hung_up_on(dee)
    page.goto(link)
    for label in ("New password:", "New password confirmation:"):
        page.get_by_label(label, exact=True).fill(NEW)
    page.keyboard.press("Enter")
    page.get_by_label("Name").fill("Dee")
    page.get_by_label("Password").fill(NEW)
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Password").click()
    dee = game.connect("Dee", NEW)
    page.get_by_label("Old password").fill(NEW)
    for label in ("New password:", "New password confirmation:"):
        page.get_by_label(label, exact=True).fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Your password is changed")
    assert "changed or reset" in hung_up_on(dee)
    assert signed_in(page)


def test_signing_out_of_the_site_ends_that_browsers_play(page):
    join(page, "Eve")
    site = page.context.new_page()
    site.goto("/")
    site.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("log")).to_have_text("[Login] You have signed out.")


def test_only_our_own_pages_open_a_socket_with_the_login(page, game):
    join(page, "Fay")
    address = page.evaluate("socket.url")
    key = next(one["value"] for one in page.context.cookies() if one["name"] == "sessionid")
    stranger = page.context.new_page()
    # The same host, so the cookie is sent, but another port: the site's inner one.
    other_site = f"http://127.0.0.1:{game.port + 5}/webclient/key/"
    stranger.route(other_site, lambda route: route.continue_())
    stranger.goto(other_site)
    assert "quit to leave" in stranger.evaluate(FIRST_WORDS, f"{address}?{key}&maple-shade")
    # As a tab that an earlier version served would ask.
    given = page.request.get("/webclient/key/").json()["key"]
    assert "You become" in page.evaluate(FIRST_WORDS, f"{address}?{given}&maple-shade")


def test_a_browser_asks_whether_the_client_has_changed(page):
    assert page.request.get("/static/maple/client/main.js").headers["cache-control"] == "no-cache"


def sign_in_from(game, source, password, **headers):
    site = http.client.HTTPConnection("127.0.0.1", game.port + 1, source_address=(source, 0))
    token = "a" * 32
    form = {"username": "admin", "password": password, "csrfmiddlewaretoken": token}
    headers |= {"Cookie": f"csrftoken={token}", "Content-Type": "application/x-www-form-urlencoded"}
    site.request("POST", "/auth/login/", urlencode(form), headers)
    reply = site.getresponse()
    return "signed in" if reply.status == 302 else reply.read().decode()


def test_one_visitors_guesses_lock_out_only_them(game):
    for number in range(6):
        forged = dict.fromkeys(("X-Forwarded-For", "X_Forwarded_For"), f"192.0.2.{number}")
        assert "incorrect" in sign_in_from(game, "127.0.0.2", "wrong", **forged)
    assert "Too many" in sign_in_from(game, "127.0.0.2", PASSWORD)
    assert sign_in_from(game, "127.0.0.3", PASSWORD) == "signed in"
    through_a_proxy = {"X-Forwarded-For": "192.0.2.9, 127.0.0.2"}
    assert "Too many" in sign_in_from(game, "127.0.0.1", PASSWORD, **through_a_proxy)


def test_the_launcher_sets_a_password_on_a_running_game(game):
    gus = game.create("Gus")
    assert "has a new password" in game.launcher("password", "gus", typed=f"{NEW}\n").stdout
    assert "changed or reset" in hung_up_on(gus)
    game.connect("Gus", NEW)
    assert "pipe it in" in game.launcher("password", "Gus").stderr


def test_a_change_while_the_server_is_away_ends_the_login(game):
    hal, ivy = game.create("Hal"), game.create("Ivy")
    game.reload()
    for process in processes.find(game.data, "server"):
        process.kill()
    game.launcher("password", "Hal", typed=NEW)
    game.reload()
    assert "changed or reset" in hung_up_on(hal)
    assert "still here" in ivy.type("think still here")


def test_the_launcher_sets_a_password_on_a_stopped_game(game):
    game.down()
    for name, typed, why in [("Nobody", NEW, "no account named"), ("admin", "x", "too short")]:
        done = game.launcher("password", name, typed=typed)
        assert done.returncode == 1
        assert why in done.stderr
    assert game.launcher("password", "admin", typed=NEW).returncode == 0
    game.up()
    game.connect("admin", NEW)
