from django.apps import AppConfig


class MapleShadeConfig(AppConfig):
    name = "maple_shade.world"
    label = "maple_shade"
    verbose_name = "Maple Shade"
    default_auto_field = "django.db.models.BigAutoField"
