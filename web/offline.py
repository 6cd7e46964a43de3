"""Evennia's templates, with what they fetch from other hosts served by the game instead."""

import re

from django.template import Origin
from django.template.loaders import filesystem
from django.templatetags.static import static

# Matched against the end of the address, so that a change of host or version still matches.
_LOCAL_COPIES = {
    r"jquery[-.\w]*\.js": "vendor/jquery/jquery.min.js",
    r"bootstrap\.min\.css": "vendor/bootstrap/bootstrap.min.css",
    r"bootstrap\.min\.js": "vendor/bootstrap/bootstrap.min.js",
    r"popper\.min\.js": "vendor/popper.js/popper.min.js",
    r"goldenlayout\.min\.js": "vendor/golden-layout/goldenlayout.min.js",
    r"goldenlayout-base\.css": "vendor/golden-layout/goldenlayout-base.css",
    r"goldenlayout-dark-theme\.css": "vendor/golden-layout/goldenlayout-dark-theme.css",
    r"favico[-.\w]*\.js": "vendor/favico.js/favico.min.js",
    r"\d+x\d+\.png": "website/images/evennia_logo.png",
}
# The hash is that of the other host's version, so it goes with the address.
_REMOTE = re.compile(r'(src|href)="https?://[^"]*/([^"/]+)"(?: integrity="[^"]*")?')


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        return _REMOTE.sub(_local, super().get_contents(origin))


def _local(remote: re.Match[str]) -> str:
    attribute, file = remote.groups()
    for pattern, copy in _LOCAL_COPIES.items():
        if re.fullmatch(pattern, file):
            return f'{attribute}="{static(copy)}"'
    return remote[0]
