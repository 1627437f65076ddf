"""Turns the browser's messages into frames. It does not know who carries them."""
