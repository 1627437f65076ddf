"""The scene, its edits, its history, and its links and files."""
