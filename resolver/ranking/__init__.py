"""`combined`: entities across a whole document, and the ranked options for each anaphor."""
