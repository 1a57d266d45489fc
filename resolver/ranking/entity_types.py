"""The type that the machine gives each of its entities."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from resolver.core.mentions import LITBANK_TYPES, Kind, Mention
from resolver.core.spans import Span

PERSON = "person"
TYPES = (*LITBANK_TYPES, "animal", "plant", "object", "substance", "event", "time", "abstract")


def entity_types(mentions: Iterable[tuple[Mention, Span]]) -> dict[Span, str]:
    """Take mentions with their entities' keys. An entity has the commonest type of its phrases, else its pronouns'."""
    votes: dict[Span, Counter[tuple[bool, str]]] = defaultdict(Counter)
    for mention, key in mentions:
        if mention.type:
            votes[key][mention.kind is not Kind.PRONOUN, mention.type] += 1
    return {key: max(counts, key=lambda vote: (vote[0], counts[vote]))[1] for key, counts in votes.items()}
