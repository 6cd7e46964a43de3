"""Settings for the site, the web client and what clients send out of band."""

from pathlib import Path

import evennia.settings_default as _stock

_web = Path(__file__).parents[2] / "web"

# Not Evennia's is_typing, which would tell a room the name of a sniper who is hidden in it.
INPUT_FUNC_MODULES = [
    "evennia.server.inputfuncs",
    "maple_shade.server.connections.inputfuncs",
    "maple_shade.server.connections.stock_input",
    "maple_shade.server.connections.oob",
    "maple_shade.server.connections.msdp",
    "maple_shade.server.connections.login_input",
    "maple_shade.server.connections.web_lines",
]
TELNET_OOB_ENABLED = True
WEBSOCKET_CLIENT_URL: str | None = None

ROOT_URLCONF = "maple_shade.web.urls"
CSRF_FAILURE_VIEW = "maple_shade.web.acting.csrf_failure"
MIDDLEWARE = [
    "maple_shade.web.outage.middleware",
    # Evennia's own believe any forwarded address, and share a login that nothing can end.
    *(name for name in _stock.MIDDLEWARE if not name.startswith("evennia.")),
    "maple_shade.web.signing_in.doorkeeper",
    "maple_shade.web.time_zones.middleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
STATICFILES_DIRS = [str(_web / "static")]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A host's own templates, in the data directory, come first.
        "DIRS": [str(Path(_stock.GAME_DIR, "web", "templates")), str(_web / "templates")],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "maple_shade.web.visitors.page_context",
            ]
        },
    }
]
