"""Pronoun resolution for English text.

>>> import resolver
>>> for proposal in resolver.resolve("Mary dropped the key, so she picked it up.").proposals:  # doctest: +SKIP
...     print(proposal.resolver, proposal.anaphor, proposal.antecedents)
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from resolver.names import NameLexicon
    from resolver.pipeline import Resolution


def resolve(text: str, names: "NameLexicon | None" = None) -> "Resolution":
    """Return every resolver's proposals for `text`, with its sentences, trees and entities."""
    from resolver.pipeline import resolve_texts  # Slow to import, and much of this package does without it.

    (resolution,) = resolve_texts([text], names)
    return resolution
