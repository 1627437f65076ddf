"""What a fit comes to. Each kind of result draws and describes itself, so nothing else asks which it is."""
