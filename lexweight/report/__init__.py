"""HTML pages that are one file each, work offline and treat all text as text."""
