"""Pronoun resolution for English text.

>>> import resolver
>>> for proposal in resolver.resolve("Mary dropped the key, so she picked it up.").proposals:  # doctest: +SKIP
...     print(proposal.resolver, proposal.anaphor, proposal.antecedents)
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from resolver.names import NameLexicon
    from resolver.pipeline import Resolution


def resolve(text: str, names: NameLexicon | None = None) -> Resolution:
    """Return every resolver's proposals for `text`, with its sentences, entities, chains and quotations."""
    from resolver.pipeline import resolve_texts  # Slow to import, and much of this package does without it.

    (resolution,) = resolve_texts([text], names)
    return resolution


def language_warning(text: str) -> str:
    """Return a message for the user if `text` is not in English, and otherwise nothing. It loads no model."""
    from resolver.core import language

    return language.language_warning(text)
