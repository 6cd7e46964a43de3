"""Telnet over TLS. Evennia's own sends no intermediate certificates, so clients distrust it."""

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


def start_plugin_services(portal: Any) -> None:
    if not settings.MAPLE_TLS_CERTIFICATE:
        return
    listener: Any = SSLServer
    factory: Any = ServerFactory()
    factory.noisy = False
    factory.protocol = import_string(settings.TELNET_PROTOCOL_CLASS)
    factory.sessionhandler = evennia.PORTAL_SESSION_HANDLER
    for interface in portal.check_lockdown(settings.SSL_INTERFACES):
        for port in settings.SSL_PORTS:
            listener(port, factory, context(), interface=interface).setServiceParent(portal)
