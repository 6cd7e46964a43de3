"""Telnet over TLS. Evennia's own sends no intermediate certificates, so clients distrust it."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import evennia
from django.conf import settings
from django.utils.module_loading import import_string
from twisted.application.internet import SSLServer
from twisted.internet.protocol import ServerFactory

from maple_shade.rules.refusal import Refusal


def context() -> Any:
    """Read from the files that the settings name."""
    try:
        from OpenSSL import SSL
        from twisted.internet.ssl import DefaultOpenSSLContextFactory
    except ImportError:
        raise Refusal(
            "Telnet over TLS needs pyOpenSSL. Run `./run extra tls`, or install Maple Shade with "
            "its tls extra."
        ) from None
    chain, key = str(settings.MAPLE_TLS_CERTIFICATE), str(settings.MAPLE_TLS_KEY)
    try:
        factory: Any = DefaultOpenSSLContextFactory(key, chain)  # type: ignore[no-untyped-call]
        factory.getContext().use_certificate_chain_file(chain)
        factory.getContext().set_min_proto_version(SSL.TLS1_2_VERSION)
        factory.getContext().check_privatekey()
    except SSL.Error as error:
        raise Refusal(
            f"MAPLE_TLS_CERTIFICATE ({chain}) and MAPLE_TLS_KEY ({key}) must be readable PEM "
            f"files that belong together: {error}"
        ) from None
    return factory


class RenewedCertificate:
    """Gives each new connection the certificate that is on disk, so a renewal needs no restart."""

    def __init__(self) -> None:
        self._read_at, self._factory = _last_changes(), context()

    def getContext(self) -> Any:
        if (changes := _last_changes()) != self._read_at:
            self._read_at = changes
            try:
                self._factory = context()
            except Refusal as refusal:
                # Not at the top: it reads the settings, which the launcher has yet to check.
                from evennia.utils import logger

                # A renewal replaces one file before the other.
                logger.log_warn(f"The old certificate stays in use. {refusal}")
        return self._factory.getContext()


def _last_changes() -> list[tuple[int, int]]:
    """Of each file: which one it is, behind any link, and when it or its permissions changed."""
    changes = []
    for name in (settings.MAPLE_TLS_CERTIFICATE, settings.MAPLE_TLS_KEY):
        with suppress(OSError):
            status = Path(name).stat()
            changes.append((status.st_ino, status.st_ctime_ns))
    return changes


def start_plugin_services(portal: Any) -> None:
    if not settings.MAPLE_TLS_CERTIFICATE:
        return
    listener: Any = SSLServer
    factory: Any = ServerFactory()
    factory.noisy = False
    factory.protocol = import_string(settings.TELNET_PROTOCOL_CLASS)
    factory.sessionhandler = evennia.PORTAL_SESSION_HANDLER
    certificate = RenewedCertificate()
    for interface in portal.check_lockdown(settings.SSL_INTERFACES):
        for port in settings.SSL_PORTS:
            listener(port, factory, certificate, interface=interface).setServiceParent(portal)
