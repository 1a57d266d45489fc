"""The items that need a curator, and the disagreements behind each figure."""

from annotations.models.documents import Document
from annotations.models.gold import Dispute


def disputed_items(document: Document) -> list[Dispute]:
    """Return a document's disputes in text order, settled ones too, as of its last refresh."""
    return list(document.disputes.order_by("start", "end"))
