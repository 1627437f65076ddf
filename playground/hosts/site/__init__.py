"""A static site. The engine runs in a Web Worker under Pyodide, and `builder` writes the files."""
