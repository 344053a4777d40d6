"""Where a line leads when no offer is what it means."""

import re

from msgspec.structs import replace

from rushlight.engine.commands import Offer
from rushlight.game.notebook.entries import Jot
from rushlight.game.notebook.oracle import LONGEST_QUESTION, ODDS, AskOracle, Odds, Prompt
from rushlight.game.table.chat import RollDice
from rushlight.reading import blanks
from rushlight.reading.cues import tag_of
from rushlight.reading.line import TypedLine

ANYTHING = "improvise"  # the tag of the command that takes any words
ROLL = re.compile(r"(?:(?:i )?roll (?:an? )?)?(\d*d\d+(?: ?[-+] ?\d+)?)[.!]?", re.IGNORECASE)
NOTE = re.compile(
    r"(?:(?:note(?: to self)?|journal|log|diary) ?:|(?:jot|note|write) down:?|make a note:?) *(\S.*)", re.I
)
PROMPT = re.compile(r"(?:(?:give me|i need) )?(?:an? |some )?(?:prompt|inspiration|inspire me|idea)\W*", re.I)
ORACLE = re.compile(r"(?:ask )?(?:the )?oracle\W+(\S.*)", re.IGNORECASE)
PROMPTING = Offer("Draw a prompt", Prompt(), "oracle", "for what nobody has decided, and you may")
USUAL_ODDS: tuple[Odds, ...] = ("even", "likely", "unlikely")


def asked_outright(line: TypedLine) -> tuple[Offer, ...]:
    """What any seat may do at any time, and so is never offered."""
    text = " ".join(line.text.split())
    if (found := ROLL.fullmatch(text)) and not line.here.view.company.wanted:
        return (Offer(f"Roll {found[1]}", RollDice(found[1]), "dice"),)
    if found := NOTE.fullmatch(text):
        return (Offer("Write it in the journal", Jot(found[1]), "note"),)
    if found := ORACLE.fullmatch(text):
        return oracle(found[1])
    return (PROMPTING,) if PROMPT.fullmatch(text) else ()


def oracle(question: str) -> tuple[Offer, ...]:
    """The player is the judge of the odds, and may end the question with them."""
    text = question.strip()[:LONGEST_QUESTION]
    named = [odds for odds in ODDS if re.search(rf"[?,(]\W*(?:{odds}|{ODDS[odds]})\W*$", text, re.IGNORECASE)]
    return tuple(
        Offer(f"Ask the oracle: {ODDS[odds]}", AskOracle(text, odds), "oracle", "the party does not know")
        for odds in named or USUAL_ODDS
    )


def anything_else(line: TypedLine) -> tuple[Offer, ...]:
    offers = [blanks.filled(o, line).offer for o in line.here.view.offers if tag_of(o) == ANYTHING]
    return tuple(replace(offer, who=line.actor) for offer in offers[:1])
