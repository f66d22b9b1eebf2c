"""From a lexicon to a corpus, and from texts back to terms."""
