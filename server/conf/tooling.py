"""Settings for mypy, makemigrations and the tests, over a data directory that is thrown away."""

import atexit
import contextlib
import shutil
import tempfile
from pathlib import Path

from maple_shade.server.launcher.data_directory import DataDirectory

_scratch = DataDirectory(Path(tempfile.mkdtemp(prefix="maple-shade-")))
atexit.register(shutil.rmtree, _scratch.root, ignore_errors=True)
_scratch.create()
_scratch.house_rules.unlink()

# Evennia takes the working directory for the game's, and leaves it if it is not one.
with contextlib.chdir(_scratch.root):
    from maple_shade.server.conf.settings import *  # noqa: F403

DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}

# If django-stubs knows this app by name, it crashes on Evennia's untyped user model.
INSTALLED_APPS[INSTALLED_APPS.index("django.contrib.auth")] += ".apps.AuthConfig"  # noqa: F405
