"""Random leaves that YAML 1.1 and 1.2 type alike, so that every peer reads the same data."""

from random import Random

WORDS = (
    "alder", "birch", "cedar", "elm", "fir", "hazel", "larch", "maple",
    "oak", "pine", "rowan", "spruce", "teak", "walnut", "willow", "yew",
)  # fmt: skip


def word(rng: Random) -> str:
    return f"{rng.choice(WORDS)}-{rng.randrange(1000)}"


def literal(rng: Random) -> object:
    """Return mostly text, with some integers and booleans and the odd float."""
    kind = rng.random()
    if kind < 0.35:
        return word(rng)
    if kind < 0.6:
        return f"/var/lib/{word(rng)}/{word(rng)}"
    if kind < 0.85:
        return rng.randrange(65536)
    if kind < 0.98:
        return rng.random() < 0.5
    return rng.randrange(100) + 0.5


def literals(rng: Random, count: int, prefix: str = "key") -> dict[str, object]:
    return {f"{prefix}{number}": literal(rng) for number in range(count)}
