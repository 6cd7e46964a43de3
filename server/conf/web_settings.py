"""Settings for the site, the web client and what clients send out of band."""

from pathlib import Path

import evennia.settings_default as _stock

_web = Path(__file__).parents[2] / "web"

INPUT_FUNC_MODULES = [
    "evennia.server.inputfuncs",
    "maple_shade.server.conf.inputfuncs",
    "evennia.server.is_typing",
]

ROOT_URLCONF = "maple_shade.web.urls"
STATICFILES_DIRS = [str(_web / "static")]
TEMPLATES = [
    {
        **_stock.TEMPLATES[0],
        "APP_DIRS": False,
        "OPTIONS": {
            **_stock.TEMPLATES[0]["OPTIONS"],
            "loaders": [
                (
                    "django.template.loaders.cached.Loader",
                    [
                        "maple_shade.web.offline.Loader",
                        "django.template.loaders.app_directories.Loader",
                    ],
                )
            ],
        },
    }
]
