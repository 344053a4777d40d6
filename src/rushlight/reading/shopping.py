"""Lines about buying that name no ware exactly."""

import re

from rushlight.game.improvising.ideas import object_in
from rushlight.game.views.town import Ware
from rushlight.reading.answering.facts import sentences
from rushlight.reading.cues import cues_of, tag_of
from rushlight.reading.line import TypedLine
from rushlight.reading.matching import Match
from rushlight.reading.vocabulary import synonyms
from rushlight.reading.words import stems

ALWAYS_SOLD = "drink round ale beer wine meal lunch dinner food room bed weapon armor supplies gear something"
BUYING = re.compile(
    r"\b(?:buys?|purchases?|^(?:we|i) (?:need|could use)(?! to\b))\b(?P<rest>.*)", re.IGNORECASE
)
TREATING = re.compile(r"\ban? (?:drink|pint|round|beer|meal)\b", re.IGNORECASE)
WHERE_SOLD = re.compile(r"\b(?:where\b.*\b(?:buy|purchase)|(?:who|anyone|shop) sells?)\b(?P<rest>.*)", re.I)
FOR_SALE = re.compile(
    r"\b(?:any|is there|do they (?:have|sell))\b(?P<rest>.*?)(?: for sale| to buy| in stock)", re.I
)


def unsold(line: TypedLine, matches: list[Match]) -> str:
    """What the player would buy, if no shop here has anything by that name."""
    buying = BUYING.search(line.text)
    if not (buying and line.here.view.town) or TREATING.search(line.text):
        return ""
    thing = (object_in(buying["rest"]) or buying["rest"].strip(" .!")).removeprefix("another ")
    thing = re.sub(r"\w+-\w+ |\w+ (?:feet|foot|yards) of ", "", thing)  # a ten-foot pole is no hare's foot
    meant = line.here.stems_meant(thing)
    buys = (m for m in matches if tag_of(m.offer) == "buy" and m.anchored)
    if any(not cues_of(m.offer, line.here).nouns.keys().isdisjoint(zip(meant)) for m in buys):
        return ""
    goods = [ware.thing for shop in line.here.view.town.shops for ware in shop.wares]
    stock = set(stems(" ".join([ALWAYS_SOLD, *(f"{good.name} {good.kind}" for good in goods)])))
    stock |= {other[0] for word in stock for other in synonyms().get(word, ())}
    return thing if stock.isdisjoint(meant) else ""


def of_the_kind_wanted(line: TypedLine) -> list[Ware]:
    """For "buy some armour", where no ware has that word in its name."""
    town = line.here.view.town
    shops = town.shops if town and BUYING.search(line.text) else ()
    return [ware for shop in shops for ware in shop.wares if stems(ware.thing.kind) in line.whole.runs]


def where_sold(line: TypedLine) -> str:
    """The answer to "where can I buy rope?"."""
    asked, town = WHERE_SOLD.search(line.text) or FOR_SALE.search(line.text), line.here.view.town
    thing = asked and (object_in(asked["rest"]) or object_in(f"the {asked['rest'].strip()}"))
    thing = re.sub(r"^(?:any|me|us) | (?:here|round here)$", "", thing or "")
    if not (town and stems(thing)) or stems(thing)[-1] in stems(f"{ALWAYS_SOLD} thing stuff what anything"):
        return ""
    found = [
        (len(set(stems(thing)) & set(named)), f"{shop.name} sells {ware.thing.name} ({ware.price})")
        for shop in town.shops
        for ware in shop.wares
        if stems(thing)[-1] in (named := stems(f"{ware.thing.name} {ware.thing.kind}"))
    ]
    best = sentences(said for shared, said in found if shared == max(found)[0])
    return best or f"No shop here sells {thing}."
