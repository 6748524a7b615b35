"""Word data built from PyPI packages: python -m tools.lexicons WHEELS"""
