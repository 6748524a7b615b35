import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of public corpora and reference outputs, which is no part of the project."""
    folder = Path(os.environ.get("READABILITY_SHARED", ROOT.parent / "shared"))
    if not (folder / "corpora").is_dir():
        pytest.skip("set READABILITY_SHARED to the folder that holds corpora/ and reference/")
    return folder


@pytest.fixture
def cli(tmp_path):
    """Run the real command in a scratch folder, and check that it prints no traceback."""

    def run(*arguments, stdin=b"", env=None):
        done = subprocess.run(
            [sys.executable, "-m", "readability", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            cwd=tmp_path,
            env={**os.environ, "LANGUAGE": "en", "COLUMNS": "100", **(env or {})},
            check=False,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def example():
    return lambda name: (ROOT / "examples" / "texts" / f"{name}.txt").read_text(encoding="utf-8")
