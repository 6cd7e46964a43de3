"""The settings in docs/going-public.md, on a live game."""

import re
import ssl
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

pytestmark = [pytest.mark.live, pytest.mark.slow]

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


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("public")
    root = certify("root")
    middle = certify("middle", root)
    key, _, leaf = certify("localhost", middle)
    (folder / "fullchain.pem").write_text(leaf + middle[2])
    (folder / "privkey.pem").write_bytes(
        key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    )
    game = Game(folder / "game", rehearsal=False)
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


def test_the_web_client_is_pointed_at_the_proxy(game):
    with fetch(game, "/webclient/", "mush.example.org") as page:
        assert "wss://mush.example.org/ws" in page.read().decode()
        assert all("Secure" in cookie for cookie in page.headers.get_all("Set-Cookie"))


def test_the_site_answers_to_no_other_name(game):
    with pytest.raises(urllib.error.HTTPError, match="400"):
        fetch(game, "/", "other.example.org")
