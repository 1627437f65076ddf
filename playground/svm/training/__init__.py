"""How a boundary is found, step by step: one textbook algorithm a file.

Each is a generator that yields where it starts and then each step, and returns once it has converged.
None is used by `fit`, so each can be measured against it.
"""
