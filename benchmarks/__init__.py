"""Speed and accuracy beside peers. Run each from the project's root with `python -m`."""
