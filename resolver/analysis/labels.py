"""The names of a model's outputs."""

from dataclasses import dataclass

NO_PHRASE = 0
CHAIN_MARK = "+"


@dataclass(frozen=True)
class Labels:
    """`phrases[NO_PHRASE]` is empty; phrases over the same words are one label, outermost first, such as "S+VP"."""

    tags: list[str]
    phrases: list[str]
    types: list[str]
