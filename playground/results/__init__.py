"""What a fit comes to. Each kind of result draws and describes itself."""
