"""Which of the noun phrases that Hobbs's algorithm proposes are worth storing.

The algorithm stops at the first that agrees. Whether a name agrees can change with the lexicon, so the stored list
goes on past names. The limits here bear on an answer only if the lexicon overturns `NAMES_THAT_AGREE` names in a row,
or makes one agree that lies beyond `MOST_LISTED` others.
"""

from collections.abc import Iterator
from itertools import islice

from resolver.core.mentions import Mention
from resolver.names import NameLexicon
from resolver.resolvers.agreement import Fit, agrees, obstacle
from resolver.resolvers.proposals import Candidate

ALL_LISTED = 30
"""After this many noun phrases, only those that agree are listed, and new names up to `MOST_LISTED`."""
MOST_LISTED = 45
NAMES_THAT_AGREE = 4
_RUNNERS_UP = 2
_SHIPPED = NameLexicon()


def shortlist[Mark](anaphor: Mention, proposed: Iterator[Candidate[Mark]]) -> list[Candidate[Mark]]:
    """List candidates until one agrees whatever the lexicon may say, or enough names do by the shipped tables."""
    listed: list[Candidate[Mark]] = []
    agreeing: dict[str, bool] = {}
    for candidate in proposed:
        name = candidate.mention.name
        fits = agrees(anaphor, candidate.mention, _SHIPPED).fit >= Fit.OPEN and not obstacle(anaphor, candidate.mention)
        room = MOST_LISTED if name and name not in agreeing else ALL_LISTED
        if len(listed) < room or (fits and not agreeing.get(name)):
            listed.append(candidate)
        if name:
            agreeing[name] = fits or agreeing.get(name, False)
        if fits and (not name or sum(agreeing.values()) == NAMES_THAT_AGREE):
            return [*listed, *islice(proposed, _RUNNERS_UP)]
    return listed
