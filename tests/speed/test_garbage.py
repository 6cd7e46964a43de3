import subprocess
import sys

_CHECK = """
import gc, weakref
from maple_shade.server.conf import garbage

garbage.start_plugin_services(None)
assert gc.get_freeze_count() > len(gc.get_objects())

class Ring: pass
ring = Ring()
ring.next, watched = ring, weakref.ref(ring)
del ring
kept = [[] for _ in range(100_000)]
assert watched() is None
"""


def test_the_collector_skips_what_was_loaded_and_still_collects_the_rest():
    done = subprocess.run([sys.executable, "-c", _CHECK], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
