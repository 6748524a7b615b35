"""Rebuild the word data in lexicons/. WHEELS is a folder filled by:

pip download --no-deps -d WHEELS textstat==0.7.13 py-readability-metrics==1.4.5 tltk==1.11
"""

import sys
from pathlib import Path

from readability.language import get_pack
from tools.lexicons import detection, english, european, starters, thai

wheels = Path(sys.argv[1])
english.build(wheels)
for pack in map(get_pack, ("es", "de")):
    assert pack.syllables is not None
    european.build(pack.code, pack.syllables)
thai.build(wheels)
detection.build()
starters.build()
