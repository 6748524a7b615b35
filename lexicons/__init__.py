"""Word data and grade models, a folder a language. LICENSES.md gives their origins and terms."""

from pathlib import Path

FOLDER = Path(__file__).parent
DEFAULT_LANGUAGE = "en"
"""The pack whose messages stand in for any that another pack lacks."""
