"""Where a host's settings have named it since release 0.1.0."""

from maple_shade.server.tuning.portal_protocols import PromptAMP, PromptTelnet

__all__ = ["PromptAMP", "PromptTelnet"]
