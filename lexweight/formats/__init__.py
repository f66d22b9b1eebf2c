"""Lexicons and documents in, results out: a file for each format."""
