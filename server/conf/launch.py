"""The options that a game was last started with, which the launcher and the settings share."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from maple_shade.rules.refusal import Refusal

LOOPBACK = "127.0.0.1"


@dataclass(frozen=True, slots=True)
class Launch:
    port: int = 4000
    public: bool = False
    rehearsal: bool = False

    @classmethod
    def read(cls, data: Path) -> Self:
        try:
            return cls(**json.loads(cls.file(data).read_bytes()))
        except FileNotFoundError:
            return cls()
        except (ValueError, TypeError):
            raise Refusal(f"{cls.file(data)} is damaged. Run `down`, then `up`.") from None

    def write(self, data: Path) -> None:
        draft = self.file(data).with_suffix(".new")
        draft.write_text(json.dumps(asdict(self)) + "\n")
        draft.replace(self.file(data))

    @staticmethod
    def file(data: Path) -> Path:
        return data / "server" / "launch.json"

    @property
    def interface(self) -> str:
        return "0.0.0.0" if self.public else LOOPBACK

    @property
    def web_port(self) -> int:
        return self.port + 1

    @property
    def websocket_port(self) -> int:
        return self.port + 2

    @property
    def inner_web_port(self) -> int:
        return self.port + 5

    @property
    def amp_port(self) -> int:
        return self.port + 6

    @property
    def addresses(self) -> list[tuple[str, int]]:
        """Everywhere the game listens."""
        outer = (self.port, self.web_port, self.websocket_port)
        inner = (self.inner_web_port, self.amp_port)
        return [(self.interface, port) for port in outer] + [(LOOPBACK, port) for port in inner]
