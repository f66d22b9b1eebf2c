"""Gathering evidence from a source, with the cache, pacing and retries that web engines need."""
