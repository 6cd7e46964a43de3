"""The settings in docs/going-public.md, on a live game."""

import re
import socket
import ssl
import time
import urllib.error
import urllib.request
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from harness.live import PASSWORD, Game, Telnet

pytestmark = [pytest.mark.live, pytest.mark.slow, pytest.mark.one_database]

PAGE = Path(__file__).parents[2] / "docs" / "going-public.md"


def certify(name, issuer=None):
    """A key, a name and its certificate as PEM. Any but localhost may sign others."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject = x509.Name.from_rfc4514_string(f"CN={name}")
    signing_key, signer, _ = issuer or (key, subject, None)
    certificate = (
        x509.CertificateBuilder(
            signer, subject, key.public_key(), 1, now - timedelta(1), now + timedelta(1)
        )
        .add_extension(x509.BasicConstraints(name != "localhost", None), critical=True)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), critical=False)
        .sign(signing_key, hashes.SHA256())
    )
    return key, subject, certificate.public_bytes(Encoding.PEM).decode()


def issued(folder, issuer):
    """What each of the two files should hold, for a new certificate."""
    key, _, leaf = certify("localhost", issuer)
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return {folder / "fullchain.pem": (leaf + issuer[2]).encode(), folder / "privkey.pem": secret}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("public")
    root = certify("root")
    middle = certify("middle", root)
    for file, content in issued(folder, middle).items():
        file.write_bytes(content)
    game = Game(folder / "game", rehearsal=False)
    game.issuer = middle
    game.trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    game.trusting.load_verify_locations(cadata=root[2])
    game.data.create()
    advised = "".join(re.findall(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL))
    with game.data.settings.open("a") as settings:
        settings.write(advised.replace("/etc/maple-shade", str(folder)))
    try:
        game.up()
        yield game
    finally:
        game.kill()


def fetch(game, path, host):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    headers = {"Host": host, "X-Forwarded-Proto": "https"}
    return direct.open(urllib.request.Request(game.url + path, headers=headers), timeout=60)


def test_a_client_that_trusts_only_the_root_plays_over_tls(game):
    admin = Telnet(game.port + 3, tls=game.trusting)
    admin.send(f"connect admin {PASSWORD}")
    admin.expect("You become")
    assert "[Roll #1]" in admin.type("+roll 3")
    admin.close()


def test_text_over_tls_follows_the_clients_encoding(game):
    admin = Telnet(game.port + 3, tls=game.trusting)
    admin.send("option encoding=ascii")
    admin.send(f"connect admin {PASSWORD}")
    admin.expect("You become")
    assert '"Zoe" waits...' in admin.type("think “Zoë” waits…")
    admin.type("option encoding=auto")
    admin.close()


def test_lines_typed_over_tls_wait_out_a_reload(game):
    admin = Telnet(game.port + 3, tls=game.trusting)
    admin.send(f"connect admin {PASSWORD}")
    admin.expect("You become")
    admin.send("@reload")
    for number in range(50):
        admin.send(f":counts {number}.")
        time.sleep(0.1)
    heard = admin.heard()
    assert "The game is away" in heard
    assert re.findall(r"counts (\d+)", heard) == [*map(str, range(50))]
    admin.close()


def shown_certificate(game):
    with (
        socket.create_connection(("127.0.0.1", game.port + 3), timeout=30) as line,
        game.trusting.wrap_socket(line, server_hostname="localhost") as secured,
    ):
        return ssl.DER_cert_to_PEM_cert(secured.getpeercert(binary_form=True)).encode()


def test_a_renewed_certificate_is_used_once_whole_and_nobody_is_dropped(game):
    admin = Telnet(game.port + 3, tls=game.trusting)
    admin.send(f"connect admin {PASSWORD}")
    admin.expect("You become")
    old = shown_certificate(game)
    (chain_file, chain), (key_file, key) = issued(game.data.root.parent, game.issuer).items()
    chain_file.write_bytes(chain)
    assert shown_certificate(game) == old
    key_file.write_bytes(key)
    assert chain.startswith(shown_certificate(game))
    assert "still here" in admin.type("think still here")
    admin.close()


def test_the_front_page_and_mssp_name_the_tls_port(game):
    with fetch(game, "/", "mush.example.org") as page:
        assert f"<code>{game.port + 3}</code> with TLS" in page.read().decode()
    told = mssp(game.port)
    assert (told["PORT"], told["SSL"]) == (str(game.port), str(game.port + 3))
    assert (told["WEBSITE"], told["STATUS"]) == ("https://mush.example.org", "Live")


def mssp(port):
    """What a listing's crawler is told."""
    with socket.create_connection(("127.0.0.1", port), timeout=30) as line:
        heard = line.recv(4096)
        line.sendall(b"\xff\xfd\x46")
        while not (found := re.search(rb"\xff\xfa\x46(.*?)\xff\xf0", heard, re.DOTALL)):
            chunk = line.recv(4096)
            assert chunk, "The game hung up."
            heard += chunk
    return dict(pair.split("\x02") for pair in found[1].decode().split("\x01")[1:])


def test_without_a_certificate_the_front_page_offers_no_tls(table, client):
    assert "TLS" not in client.get("/").text


def test_the_web_client_is_pointed_at_the_proxy(game):
    with fetch(game, "/webclient/", "mush.example.org") as page:
        assert "wss://mush.example.org/ws" in page.read().decode()
        assert all("Secure" in cookie for cookie in page.headers.get_all("Set-Cookie"))


def test_the_site_answers_to_no_other_name(game):
    with pytest.raises(urllib.error.HTTPError, match="400"):
        fetch(game, "/", "other.example.org")
