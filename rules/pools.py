"""A dice pool: traits and numbers joined by + and -."""

from dataclasses import dataclass

from maple_shade.rules.phrases import counted

MOST_TERMS = 20
PRESENCE = "Presence"
"""No trait of its own: the Chronicles name for Charisma."""


@dataclass(frozen=True, slots=True)
class PoolPart:
    """A trait, added or taken away; or, with no trait, `times` dice."""

    times: int
    trait: str = ""
    label: str = ""
    private: bool = False
    """The roller did not choose to show that they have it."""

    @classmethod
    def of(cls, name: str, sign: int = 1) -> "PoolPart":
        return cls(sign, "Charisma" if name == PRESENCE else name, name)


@dataclass(frozen=True, slots=True)
class Pool:
    parts: tuple[PoolPart, ...]

    @classmethod
    def of(cls, *names: str) -> "Pool":
        return cls(tuple(PoolPart.of(name) for name in names))

    @property
    def traits(self) -> list[str]:
        return [part.trait for part in self.parts if part.trait and part.times > 0]

    @property
    def title(self) -> str:
        if not any(part.trait for part in self.parts):
            return counted(sum(part.times for part in self.parts), "die")
        words = [
            f"{'-' if part.times < 0 else '+'} {part.label or abs(part.times)}"
            for part in self.parts
        ]
        return " ".join(words).removeprefix("+ ")
