"""Comparing annotations: agreement between people, the gold that follows from it, and scores against that gold."""
