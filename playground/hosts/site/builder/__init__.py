"""Writes the static site: `python -m playground.hosts.site.builder FOLDER`, or `make site`."""
