"""The resolvers. `combined` is not among them because it is made from them: see `resolver.ranking`."""

from typing import Any

from resolver.resolvers import hobbs, neural, saga3
from resolver.resolvers.proposals import Resolver

RESOLVERS: dict[str, Resolver[Any]] = {hobbs.NAME: hobbs, saga3.NAME: saga3, neural.NAME: neural}
COMBINED, COMBINED_VERSION = "combined", "6"
RESOLVER_NAMES = (*RESOLVERS, COMBINED)
