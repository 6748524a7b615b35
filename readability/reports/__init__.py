"""Results for people and programs: the terminal, tables, HTML and plots."""
