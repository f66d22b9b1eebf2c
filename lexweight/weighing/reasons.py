"""A verdict in words."""

from typing import Literal

from lexweight.cohesion.verdicts import Judgement, Verdict
from lexweight.tables.headings import OFF_THEME, ON_THEME

VerdictName = Literal["on-theme", "off-theme", ""]


def in_words(
    judgement: Judgement, term: int, elsewhere: str, belongs_in: str = ""
) -> tuple[VerdictName, str]:
    """A term's verdict and its reason. `elsewhere` names the texts that keyness is measured against."""
    verdict, share = (
        Verdict(int(judgement.verdicts[term])),
        f"{judgement.share[term]:.0%} of its results are on theme",
    )
    if verdict == Verdict.TOO_FEW_RESULTS:
        return "", ""
    keyness = ""
    if judgement.keyness is not None:
        times = judgement.keyness[term]
        amount = f"{times:.1f}" if times < 10 else f"{times:,.0f}" if times < 1000 else "over 1,000"
        keyness = f"{amount} times as common here as in {elsewhere}"
    if verdict == Verdict.ON_THEME:
        return ON_THEME, f"{share}, and it is {keyness}." if keyness else f"{share}."
    few = f"only {share}" if judgement.share[term] >= 0.005 else "hardly any of its results are on theme"
    if belongs_in:
        return OFF_THEME, f"It belongs in another category: its results are mostly about {belongs_in}."
    reasons = {
        Verdict.NOT_KEY: f"Hardly particular to these texts: it is only {keyness}.",
        Verdict.EVERYDAY_RATE: f"An everyday word: it is only {keyness}.",
        Verdict.EVERYDAY_WORD: f"An everyday word: {few}.",
        Verdict.ANOTHER_SENSE: f"It has another sense: {few}.",
        Verdict.NO_TIES: "No ties to the rest: its results hardly hold the theme's other terms.",
    }
    return OFF_THEME, reasons[verdict]
