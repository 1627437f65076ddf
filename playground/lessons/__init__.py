"""Lessons: the TOML files in `content/`, and the code that reads them."""
