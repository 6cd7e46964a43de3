from django.apps import AppConfig
from django.conf import settings

from maple_shade.world import subjects

_START_UP = "maple_shade.server.running.startstop"


class MapleShadeConfig(AppConfig):
    name = "maple_shade.world"
    label = "maple_shade"
    verbose_name = "Maple Shade"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        subjects.register()
        # Ours come before a host's start-up hooks, so that its own find the game running.
        hooks = getattr(settings, "AT_SERVER_STARTSTOP_MODULE", None) or []
        hooks = [hooks] if isinstance(hooks, str) else list(hooks)
        if _START_UP not in hooks:
            settings.AT_SERVER_STARTSTOP_MODULE = [_START_UP, *hooks]
