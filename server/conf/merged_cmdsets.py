"""Where a host's settings have named it since release 0.1.0."""

from maple_shade.server.tuning.merged_cmdsets import start_plugin_services

__all__ = ["start_plugin_services"]
