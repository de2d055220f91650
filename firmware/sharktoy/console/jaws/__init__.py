"""Jaws on the console. The engine is loaded on a worker, and only once somebody starts a game."""
