"""Find the main word of a noun phrase, which need not be a node of the tree."""

from resolver.syntax.outline import NOUNS, Outline

# After a noun, these start something that only modifies it.
_OPENS_MODIFIER = frozenset(
    {"IN", "TO", "WDT", "WP", "WP$", "WRB", "-LRB-", ":", "MD", "VBD", "VBZ", "VBP", "PRP", "PRP$", "DT"}
)
_ENDS_HEADLESS = frozenset({"IN", "WDT", "WP"})
PUNCTUATION = frozenset({",", ".", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP", "SYM"})
CONJUNCTIONS = frozenset({"and", "&", "or", "nor"})


def head_word(outline: Outline, start: int, end: int) -> int:
    """Return the head of words `start` to `end`: the conjunction if they are a coordination, else the main noun."""
    if end - start == 1:
        return start
    head = main_noun(outline, start, end)
    forms, owners = outline.forms, outline.owners
    if not CONJUNCTIONS.isdisjoint(forms[head + 1 : end - 1]):
        for word in range(head + 1, end - 1):
            if forms[word] in CONJUNCTIONS:
                owner = owners[word]
                if word == head + 1 or (owner.label == "NP" and owner.start <= head and _joins_nouns(outline, word)):
                    return word
    return head


def _joins_nouns(outline: Outline, conjunction: int) -> bool:
    children = outline.owners[conjunction].children
    return not children or any(child.label == "NP" and child.start > conjunction for child in children[-3:])


def main_noun(outline: Outline, start: int, end: int) -> int:
    """Return the last noun before any modifier that follows it, passing over possessors: "the king's *son* in Rome"."""
    tags, owners = outline.tags, outline.owners
    head = -1
    for word in range(start, end):
        tag = tags[word]
        if tag in NOUNS:
            if head >= 0 and owners[word].start > head and tags[word - 1] != "HYPH" and not _modifies(outline, head):
                break
            head = word
        elif tag == "POS" and word + 1 < end and tags[word + 1] not in PUNCTUATION:
            head = -1
        elif head >= 0:
            if tag in _OPENS_MODIFIER or not (tag == "HYPH" or owners[word].start <= head < word < owners[head].end):
                if not _modifies(outline, head):
                    break
        elif tag == "PRP":
            return word
        elif word > start and tag in _ENDS_HEADLESS and owners[word].label not in ("QP", "ADJP", "ADVP"):
            if tags[word - 1] != "HYPH":
                end = word
                break
    if head >= 0:
        return head
    while end - 1 > start and (tags[end - 1] in PUNCTUATION or tags[end - 1] == "POS"):
        end -= 1
    base = owners[start]
    return min(end, base.end) - 1 if base.label == "NP" and tags[base.end - 1] != "POS" else end - 1


def _modifies(outline: Outline, noun: int) -> bool:
    """Tell a noun that is only part of a modifier, as in "a five year old boy"."""
    owner = outline.owners[noun]
    if owner.label == "NP" and owner.parent is not None and owner.parent.label == "ADJP":
        owner = owner.parent
    return (
        owner.label in ("ADJP", "QP")
        and owner.parent is not None
        and owner.parent.label == "NP"
        and (owner.parent.end > owner.end and outline.owners[owner.parent.end - 1] is owner.parent)
    )
