"""Files and tables, as documents with their fields."""

from readability.inputs.documents import Document, Failure, read_documents

__all__ = ["Document", "Failure", "read_documents"]
