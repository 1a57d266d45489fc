"""The name lexicon: which pronouns a name takes, and how confirmed entities teach it."""

from resolver.names.anchors import taught_names
from resolver.names.lexicon import Basis, NameLexicon, Usage
from resolver.names.parsing import TITLES, Name, is_organisation, parse_name

__all__ = ["TITLES", "Basis", "Name", "NameLexicon", "Usage", "is_organisation", "parse_name", "taught_names"]
