"""Made-up documents on three subjects, each with a few words that the others use too."""

import random

_WORDS = """
comet nebula galaxy pulsar quasar orbit telescope asteroid eclipse meteor supernova exoplanet redshift aurora
parallax corona

butter garlic oven pastry saucepan vinegar noodle pepper yeast broth onion flour basil custard lentil mustard

anchor rudder harbour keel mast cargo hull sailor ferry dock wharf galley bilge tanker stern trawler

report morning visitor window paper garden letter village table journey mirror season
"""
*_OWN, SHARED = map(str.split, _WORDS.split("\n\n"))
SUBJECTS = dict(zip(["sky", "food", "ship"], _OWN, strict=True))
SEEDS = SUBJECTS["sky"][:8]
_FRAMES = (
    "The {} was close to the {}, and we wrote about the {}.",
    "They spoke of a {} and of the {} before the {}.",
    "There is a {} in the {}, but not in every {}.",
    "She described the {}, the {} and then the {}.",
)


def text(words, chance, sentences=4):
    slots = [*words, *words, *SHARED]
    return " ".join(chance.choice(_FRAMES).format(*chance.sample(slots, 3)) for _ in range(sentences))


def documents(each=60, subjects=SUBJECTS):
    """A fifth of those on other subjects mention one word of the sky."""
    chance = random.Random(0)
    return [
        {
            "id": f"{subject}-{number}",
            "text": text(words, chance)
            + (f" It was named {chance.choice(SEEDS)}." if subject != "sky" and number % 5 == 0 else ""),
        }
        for number in range(each)
        for subject, words in subjects.items()
    ]


def subjects_of(corpus):
    return [document.id.partition("-")[0] for document in corpus]
