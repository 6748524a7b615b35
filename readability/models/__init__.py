"""Fitted models, a family a file, and the file that holds one."""
