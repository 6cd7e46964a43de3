"""What is said of a scene, in the game and on the site alike."""

from maple_shade.rules.durations import date_words
from maple_shade.rules.phrases import listed
from maple_shade.world.models import Scene
from maple_shade.world.scenes import sharing
from maple_shade.world.scenes.access import SceneReader


def marks(scene: Scene) -> list[str]:
    privacy = "shared" if scene.shared else "open" if scene.open else "private"
    return ["slow" if scene.is_slow else "running", privacy] if scene.is_running else [privacy]


def state(scene: Scene) -> str:
    return ", ".join(marks(scene))


def place(scene: Scene) -> str:
    return scene.place or "Played by post"


def facts(scene: Scene, reader: SceneReader) -> list[tuple[str, str]]:
    everyone = scene.roll_call
    # Whether a mask has left is never said, since its owner would leave at the same moment.
    cast = [one for one in everyone if one.has_say]
    gone = [one for one in cast if not (one.is_playing or one.masked)]
    awaited = "" if scene.is_running or scene.shared else sharing.awaited(scene)
    return [
        ("Is", state(scene)),
        ("Where", place(scene)),
        ("Runner", scene.runner.name),
        ("Began", date_words(scene.started_at)),
        ("Members", listed(one.name for one in cast if one not in gone)),
        ("Left", listed(one.name for one in gone)),
        ("Invited", listed(one.name for one in everyone if one.is_invited)),
        ("Watching", listed(one.name for one in everyone if one.watching)),
        ("Shared", f"once {awaited}" if awaited else ""),
        ("Summary", reader.summary_of(scene)),
    ]
