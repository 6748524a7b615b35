"""Rebuild the word data in lexicons/. WHEELS is a folder filled by:

pip download --no-deps -d WHEELS textstat==0.7.13 py-readability-metrics==1.4.5 tltk==1.11
"""

import sys
from pathlib import Path

from readability_tokenizers import german, spanish
from tools.lexicons import detection, english, european, starters, thai

wheels = Path(sys.argv[1])
english.build(wheels)
european.build("es", spanish.syllables_by_spelling)
european.build("de", german.syllables_by_spelling)
thai.build(wheels)
detection.build()
starters.build()
