"""Bans and boots, at every way in."""

import re

import pytest
from evennia.server.models import ServerConfig

from harness.door import connected
from harness.table import PASSWORD, flat
from maple_shade.web.addresses import visitor_address
from maple_shade.web.websocket import is_our_page
from maple_shade.world.accounts import bans, logins

ELSEWHERE = "192.0.2.7"


def ban(dev, target):
    assert "[Y]/N" in dev.type(f"ban {target}")
    assert "was added" in dev.type("y")


def test_a_line_that_a_nick_refuses_is_not_taken_for_yes(table):
    dev = table.player("Dev", "Developer")
    dev.type("nick x $1=say $1 $1")
    assert "[Y]/N" in dev.type(f"ban {table.ann.name}")
    assert "was added" not in dev.type("x " + "a" * 7000)
    assert "[Y]/N" in dev.type("ban Ann")
    assert "was added" in dev.type("")


def ways_in(dial, client, player, address):
    """Those that let them in."""
    name, uid = player.name, player.account.pk
    form = {"username": name, "password": PASSWORD}
    telnet, socket = dial(address), dial(address, "websocket")
    opened = {
        "telnet": "You become" in telnet.type(f"connect {name} {PASSWORD}"),
        "form": "You become" in socket.call("login", name=name, password=PASSWORD),
        "ssh": dial((address, 22), "ssh", logged_in=True, uid=uid).session.logged_in,
        "site": client.post("/auth/login/", form, HTTP_X_FORWARDED_FOR=address).status_code == 302,
    }
    client.force_login(player.account)
    key = client.session.session_key
    opened["socket's cookie"] = dial(address, "websocket", csessid=key).session.logged_in
    opened["site's cookie"] = client.get("/sheet/", HTTP_X_FORWARDED_FOR=address).status_code == 200
    return {way for way, is_open in opened.items() if is_open}


@pytest.mark.parametrize("target", ["ANN : spam", ELSEWHERE, "192.0.*.*: spam", "192.0.2.0/24"])
def test_every_way_in_checks_bans(table, dev, dial, client, target):
    assert len(ways_in(dial, client, table.ann, ELSEWHERE)) == 6
    ban(dev, target)
    assert not table.ann.account.sessions.count()
    assert ways_in(dial, client, table.ann, ELSEWHERE) == set()
    assert "banned" in dial(ELSEWHERE).type(f"create Ann {PASSWORD}")
    dev.type("unban 1")
    assert "Cleared" in dev.type("yes")
    assert len(ways_in(dial, client, table.ann, ELSEWHERE)) == 6


def test_a_closed_account_is_put_out_and_kept_out(table, dial, client):
    table.ann.account.is_active = False
    table.ann.account.save()
    logins.end_the_lapsed()
    assert "closed" in table.ann.heard()
    assert ways_in(dial, client, table.ann, ELSEWHERE) == set()


def test_lifting_a_ban_does_not_revive_a_browser(table, dev, browser_of):
    browser = browser_of(table.ann)
    ban(dev, "Ann: spam")
    assert flat(table.ann.heard()) == "[Login] You have been banned from this game."
    dev.type("unban ann")
    dev.type("")
    assert not bans.in_force()
    assert browser.get("/sheet/").status_code == 302


def test_an_address_ban_covers_no_more_than_it_says(table, dev):
    ban(dev, ELSEWHERE)
    ban(dev, "2001:db8::/64 : a reason: with a colon")
    assert bans.cover("", "2001:db8::5")
    assert not bans.cover("", f"{ELSEWHERE}7")
    assert "a reason: with a colon" in flat(dev.type("bans"))
    dev.type("+timezone tokyo")
    assert "JST" in dev.type("bans")


def test_bans_that_evennias_command_stored_are_in_force(table, dev):
    stored = [("ann ", "", "", "then", " spam"), ("", "10.1.*.*", re.compile("x"), "then", "")]
    ServerConfig.objects.conf("server_bans", stored)
    assert bans.cover("Ann", "")
    assert bans.cover("", "10.1.2.3")
    assert "1 ann then spam" in flat(dev.type("ban"))


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("ban Dev", "would cover you"),
        ("ban 127.*.*.*", "would cover you"),
        ("ban Owner", "outranks you"),
        ("ban/ip Ann", "not an address"),
        ("ban : why", "no name or address"),
        (f"ban {'x' * 200}", "no name or address"),
        ("unban 9", "no ban"),
        ("unban ²", "no ban"),
        ("boot", "Something is missing"),
        ("boot Nobody", "No account"),
        ("boot/sid x", "no connection"),
        ("boot/loud Ann", "no such switch"),
    ],
)
def test_a_bad_order_is_refused(table, dev, line, why):
    table.player("Owner").account.is_superuser = True
    assert why in dev.type(line)
    assert not bans.in_force()


def test_only_a_yes_bans(table, dev):
    ann = table.ann
    assert "This puts out Ann" in dev.type("ban Ann")
    assert flat(dev.type("think wait")) == "Nobody was banned. wait"
    dev.type("ban Ann")
    dev.log_out()
    dev.log_in()
    dev.type("y")
    assert connected(ann)


def test_a_long_list_comes_in_pages(table, dev):
    for number in range(51):
        bans.add(bans.on(f"pest{number}", ""))
    assert "pest50" not in dev.type("bans")
    assert "pest50" in dev.type("ban/page 2")
    assert "banned already" in dev.type("ban Pest7")


def test_a_boot_ends_every_login_but_keeps_the_password(table, dial, browser_of):
    browser = browser_of(table.ann)
    assert "Ann is booted" in table.admin.type("boot ann: cool off")
    assert "disconnected by Admin. Reason given: cool off" in table.ann.heard()
    assert not dial(protocol="websocket", csessid=browser.session.session_key).session.logged_in
    assert browser.get("/sheet/").status_code == 302
    assert "You become" in dial().type(f"connect Ann {PASSWORD}")


def test_a_boot_reaches_someone_who_is_only_on_the_site(table, browser_of):
    browser = browser_of(table.ann)
    table.ann.log_out()
    assert "was not connected" in table.admin.type("boot Ann")
    assert browser.get("/sheet/").status_code == 302


def test_one_connection_can_be_booted_quietly(table, dial, browser_of):
    browser, stranger = browser_of(table.ann), dial()
    tab = dial(protocol="websocket", csessid=browser.session.session_key)
    for caller in (tab, stranger):
        table.admin.type(f"boot/sid/quiet {caller.session.sessid}")
        assert not connected(caller)
        assert "disconnected by" not in caller.heard()
    assert browser.get("/sheet/").status_code == 302


@pytest.mark.parametrize("protocol", ["websocket", "ajax/comet"])
def test_a_web_protocols_own_claim_is_not_believed(table, dial, protocol):
    assert not dial(protocol=protocol, logged_in=True, uid=table.ann.account.pk).session.logged_in
    assert connected(table.ann)


@pytest.mark.parametrize(
    ("peer", "header", "visitor"),
    [
        (ELSEWHERE, "10.9.9.9", ELSEWHERE),
        ("127.0.0.1", "", "127.0.0.1"),
        ("127.0.0.1", ELSEWHERE, ELSEWHERE),
        ("127.0.0.1", f"10.9.9.9, {ELSEWHERE}", ELSEWHERE),
        ("127.0.0.1", f"10.9.9.9,{ELSEWHERE}, 172.16.0.3", ELSEWHERE),
        ("127.0.0.1", "10.9.9.9, nonsense", "127.0.0.1"),
    ],
)
def test_only_a_known_proxy_is_believed(settings, peer, header, visitor):
    settings.UPSTREAM_IPS = ["127.0.0.1", "172.16.0.0/24"]
    assert visitor_address(peer, header) == visitor


@pytest.mark.parametrize(
    ("origin", "host", "ours"),
    [
        ("http://localhost:4001", "localhost:4002", True),
        ("https://mush.example.org", "mush.example.org", True),
        ("https://mush.example.org:8443", "mush.example.org:8443", True),
        ("https://play.example.org", "ws.example.org", True),
        ("http://localhost:8000", "localhost:4002", False),
        ("https://blog.example.org", "mush.example.org", False),
        ("null", "", False),
        ("", "localhost:4002", False),
        ("http://localhost:x", "localhost:4002", False),
    ],
)
def test_only_the_sites_own_pages_share_its_login(settings, origin, host, ours):
    settings.CSRF_TRUSTED_ORIGINS = ["https://play.example.org"]
    assert is_our_page(origin, host) is ours
