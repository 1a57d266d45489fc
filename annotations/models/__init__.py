"""Each module holds the tables of one part of the product."""

from annotations.models import accounts, decisions, documents, gold, jobs, lexicon, projects, proposals, team

__all__ = ["accounts", "decisions", "documents", "gold", "jobs", "lexicon", "projects", "proposals", "team"]
