"""Tokens, word forms, and finding terms in text: the one tokenizer and the one matcher."""
