"""Word data and grade models, a folder a language. LICENSES.md gives their origins and terms."""

from pathlib import Path

FOLDER = Path(__file__).parent
