"""Files and tables, as documents with their fields."""

from readability.inputs.corpus import Columns, Corpus, read_corpus
from readability.inputs.documents import Document, Failure, read_documents
from readability.inputs.rows import Row, column_key, parse_number
from readability.inputs.source import STANDARD_INPUT
from readability.inputs.tables import read_table
from readability.inputs.word_lists import read_word_list

__all__ = [
    "STANDARD_INPUT",
    "Columns",
    "Corpus",
    "Document",
    "Failure",
    "Row",
    "column_key",
    "parse_number",
    "read_corpus",
    "read_documents",
    "read_table",
    "read_word_list",
]
