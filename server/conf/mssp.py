"""What the game tells MUD listings and clients about itself, over Evennia's own answers."""

from django.conf import settings

MSSPTable: dict[str, object] = {}

if settings.MAPLE_TLS_CERTIFICATE:
    # In the standard SSL is a port, where Evennia sends 0 or 1. Some clients look for TLS instead.
    MSSPTable["SSL"] = MSSPTable["TLS"] = str(settings.SSL_PORTS[0])
