"""The ways of winning creatures over, and what makes each easier or harder."""

from typing import Literal

from msgspec import Struct

from rushlight.engine.grants import Steps
from rushlight.engine.situation import Situation
from rushlight.game.creatures.manners import manner_in
from rushlight.game.talk.address import reputation
from rushlight.game.talk.audience import Audience, prisoners_here
from rushlight.world.voices import Fear, Temper, Treatment

How = Literal["persuade", "threaten", "deceive", "bribe", "gift", "dread"]
SHOWN = "showing"
STORIED = ("treasure", "key", "book", "charm")


class Approach(Struct, frozen=True):
    """In a label, `{}` is the audience. Beasts understand only what has a label `for_beasts`."""

    label: str
    words: str
    treatment: Treatment  # how it is remembered, if it is the one that wins
    tempers: dict[Temper, int] = {}
    for_beasts: str = ""
    beast_words: str = ""


APPROACHES: dict[How, Approach] = {
    "persuade": Approach(
        "Reason with {}",
        "persuade, convince, plead, beg, negotiate, flatter, charm, compliment, apologise, befriend, calm, "
        "talk down, talk round, sweet talk, appeal to, ask to pass, let us through, come in peace, truce",
        "befriended",
        {"hot": -1},
        "Soothe {}",
        "calm, tame, pet, stroke, coax, befriend, shush, whisper to, sing to, gentle, good dog",
    ),
    "threaten": Approach(
        "Threaten {}",
        "intimidate, menace, scare, frighten, bully, warn, browbeat, demand surrender, tell to surrender, "
        "drop your weapons, stand down, back off, or else, shout at, glare at",
        "bullied",
        {"timid": 1, "proud": -1, "hot": -1},
        "Frighten {}",
        "scare, scare off, shoo, drive off, shout at, roar at, threaten, intimidate, wave the light at",
    ),
    "deceive": Approach(
        "Deceive {}",
        "lie to, bluff, trick, fool, con, pretend, claim, pose as, impersonate, mislead, say we were sent",
        "cheated",
        {"dull": 1, "sly": -1},
        "Lure {} away",
        "lure, bait, tempt, entice, draw off, lead away, whistle, trick, fetch",
    ),
    "bribe": Approach(
        "Bribe {}", "pay, pay off, buy off, tip, offer money, give coins, silver, gold", "befriended"
    ),
    "gift": Approach(
        "Offer {} {gift}",
        "give, gift, present, hand over, share, feed, bribe with, tempt with",
        "befriended",
        {},
        "Feed {} {gift}",
        "give, offer, throw food, toss, bait, tempt with, lure with",
    ),
    "dread": Approach(
        "Play on the dread of {}", "use their fear, blackmail, remind, confront, exploit weakness", "bullied"
    ),
}


def dread_of(kind: str) -> str:
    """The lore of what a villain dreads."""
    return f"the dread of {kind}"


def worth_showing(at: Situation, audience: Audience) -> list[str]:
    """Things with a story, and not the gear that anybody carries. One thing is shown to a band."""
    if SHOWN in audience.parley.tried or not audience.thinks:
        return []
    carried = [at.item(item) for figure in at.mine for item in figure.pack]
    return [item.name for item in carried if item.kind in STORIED]


def frights(at: Situation, audience: Audience) -> dict[Fear, bool]:
    party = at.conscious("party")
    return {
        "fire": at.group.lit,
        "dark": not at.group.lit,
        "magic": any(figure.spells for figure in party),
        "numbers": len(party) > len(audience.band),
    }


def losing(at: Situation) -> bool:
    """Whether the foes have lost half of their hit points."""
    foes = [at.figures[id] for id in at.roster("foes")]
    return 2 * sum([max(0, foe.hp) for foe in foes]) <= sum([foe.max_hp for foe in foes])


def circumstances(at: Situation, audience: Audience) -> Steps:
    """What bears on every approach."""
    steps: list[tuple[str, int]] = []
    if audience.stance == "fighting":
        steps.append(("they are losing", 1) if losing(at) else ("their blood is up", -1))
    if audience.stance == "captive":
        steps.append(("at your mercy", 1))
    elif at.site.prisoners:
        held = (manner_in(at, p.home, p.kind).people for p in prisoners_here(at))
        steps += [("a hostage", 1)] * (audience.manner.people in held)
    return tuple(steps)


def leverage(at: Situation, audience: Audience, how: How) -> Steps:
    manner = audience.manner
    steps = [
        *circumstances(at, audience),
        (f"a {manner.temper} temper", APPROACHES[how].tempers.get(manner.temper, 0)),
    ]
    if how != "threaten":  # a bad name is no hindrance to that
        steps += reputation(audience)
    if audience.villain and how not in ("gift", "dread"):
        steps.append(("all that they have to lose", -1))
    match how:
        case "persuade":
            steps += [(f"they want {want}", 1) for want in manner.wants if want in ("respect", "company")][:1]
        case "threaten":
            present = frights(at, audience)
            steps += [(f"they fear {fear}", 1) for fear in manner.fears if present.get(fear)][:1]
            steps += [("they outnumber you", -1)] * (len(audience.band) > len(at.conscious("party")))
        case "deceive":
            steps += [("they fear their master", 1)] * ("master" in manner.fears)
        case "bribe":
            steps.append(
                ("they want coin", 2) if "coin" in manner.wants else ("they care little for coin", 0)
            )
        case "gift" | "dread":
            steps.append(("just what they want" if how == "gift" else "what they dread", 2))
    return tuple([step for step in steps if step[1]])
