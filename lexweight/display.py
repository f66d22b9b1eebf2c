"""How much room a text takes on screen."""

import unicodedata


def width(text: str) -> int:
    """In columns of a terminal: two for a Chinese character, none for a combining accent."""
    return sum(
        1 + (unicodedata.east_asian_width(character) in "WF")
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )
