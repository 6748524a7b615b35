"""Scripts that rebuild `lexicons/`. Run them from the project's root with `python -m`."""
