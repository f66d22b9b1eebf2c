"""Where results come from: the two seams, the local index and the web engines."""
