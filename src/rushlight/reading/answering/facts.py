"""Answers, a function to each topic of `questions.toml`, from what a seat's view shows."""

import re
from collections.abc import Callable, Iterable

from rushlight.authoring.packs import content
from rushlight.game.explore.foretelling import duration
from rushlight.game.improvising.rulings import SENTENCE_END, is_peopled
from rushlight.game.notebook.clues import writing_in
from rushlight.game.views.cards import Card, Thing
from rushlight.game.views.map import MapWay
from rushlight.game.views.view import View
from rushlight.prose import listed, upper_first
from rushlight.world.articles import definite

Cards = list[Card]  # those whom the question names, or else the party
HINTS = 5
SMELLS = re.compile(r"\b(?:smell|stink|stench|reek|scent|foul|rank|sweet)")


def sentences(parts: Iterable[str]) -> str:
    told = [upper_first(part.strip()) for part in parts if part.strip()]
    return " ".join(part if part[-1] in ".?!”" else f"{part}." for part in told)


def counted(thing: Thing) -> str:
    return thing.name + f" ({thing.count})" * (thing.count > 1)


def condition(card: Card) -> str:
    if card.death:
        return f"{card.name} is dead"
    doom = [f"and will die in {card.turns_to_live} turns without first aid or healing"]
    told = [f"{card.name} has {card.hp} of {card.max_hp} hp", *card.states]
    return ", ".join(told + doom * (card.turns_to_live is not None))


def health(view: View, cards: Cards) -> str:
    hurt = [card for card in cards if card.hp < card.max_hp or cards != list(view.party)]
    return sentences(map(condition, sorted(hurt, key=lambda card: card.hp))) or "Nobody is hurt."


def way_out(view: View, way: MapWay) -> str:
    facts = [
        f"to {view.map.room(way.to).name}" if way.to else "not yet tried",
        way.door if way.door in ("stuck", "locked") else "",
        way.trap and f"trapped with {definite(way.trap)}",
        way.sign and f"you hear {way.sign}",
        "the way that you came" * (way.way == view.room.way_back),
    ]
    return f"{way.bearing}: {definite(way.name)}, {', '.join(filter(None, facts))}"


def ways(view: View, cards: Cards) -> str:
    known = sentences(way_out(view, way) for way in view.map.ways_from(view.room.id))
    return known or ("Choose a quest, and set out." if view.town else "You know of no way out.")


def untried(view: View, cards: Cards) -> str:
    left = sorted((way for way in view.map.ways if way.to is None), key=lambda way: way.room != view.room.id)
    told = [f"{definite(w.name)}, {w.bearing} from {view.map.room(w.room).name}" for w in left[:8]]
    more = f", and {len(left) - len(told)} more" * (len(left) > len(told))
    if view.town:
        return quest(view, cards)
    return (
        f"Not yet tried: {'; '.join(told)}{more}." if left else "You have tried every way that you know of."
    )


def room(view: View, cards: Cards) -> str:
    text = view.room.text or "It is too dark to make out what is here" * view.room.blind
    rest = [things(view, cards) * bool(view.room.things), "" if view.town else ways(view, cards)]
    return sentences([f"You are in {view.room.name}", text, view.room.creatures, *rest])


def writing(view: View, cards: Cards) -> str:
    return writing_in(view.room.text)


def things(view: View, cards: Cards) -> str:
    found = ", ".join(map(counted, view.room.things))
    return f"You can see {found}." if found else "You can see nothing to take."


def quest(view: View, cards: Cards) -> str:
    if view.town:
        return sentences(
            f"{notice.title}: {notice.quest} Reward: {notice.reward}" for notice in view.town.board
        )
    goals = [f"Goal: {goal.text}" for goal in view.goals if not goal.reached]
    return sentences([view.quest, "That is done: now get home" * view.quest_done, *goals])


def gear(view: View, cards: Cards) -> str:
    def carried(card: Card) -> str:
        return ", ".join(counted(thing) + " (in hand)" * (thing.id == card.hand) for thing in card.gear)

    return sentences(f"{card.name} has {carried(card) or 'nothing'}" for card in cards)


def money(view: View, cards: Cards) -> str:
    return sentences(f"{card.name} has {card.purse or 'no money'}" for card in cards)


def price(view: View, cards: Cards) -> str:
    shops = view.town.shops if view.town else ()
    wares = {shop.name: [f"{ware.thing.name} ({ware.price})" for ware in shop.wares] for shop in shops}
    return sentences(f"{shop} sells {', '.join(listed)}" for shop, listed in wares.items() if listed)


def light(view: View, cards: Cards) -> str:
    now = f"Your light will burn for {view.light.wick} more turns" if view.light.lit else "Your light is out"
    return f"{now}, and you have {view.light.spare} spare."


def spells(view: View, cards: Cards) -> str:
    known = {c.name: [f"{s.name} {s.value}".strip() for s in c.spells] for c in cards if c.spells}
    return (
        sentences(f"{name} has {', '.join(names)}" for name, names in known.items()) or "No spells are ready."
    )


def foes(view: View, cards: Cards) -> str:
    standing = [f"{card.name} ({card.hp} hp)" for card in view.foes if not card.death]
    if not standing:
        folk = [each for each in SENTENCE_END.split(view.room.text) if is_peopled(content(view.rules), each)]
        return sentences(
            [*folk[:2], "Nobody here is looking for a fight" if folk else "You can see no creatures here"]
        )
    outlook = f"A fight looks {view.outlook}" if view.outlook else ""
    kinds = list(dict.fromkeys(card.text for card in view.foes if not card.death))
    count = f"There {f'are {len(standing)}:' if standing[1:] else 'is only'} {', '.join(standing)}"
    return sentences([count, *kinds * (len(kinds) == 1), view.status, outlook, *view.threats])


def strongest(view: View, cards: Cards) -> str:
    foe = max((card for card in view.foes if not card.death), key=lambda card: card.max_hp, default=None)
    return sentences([f"{foe.name} looks the worst of them, with {foe.hp} hp", foe.text]) if foe else ""


def weakest(view: View, cards: Cards) -> str:
    left = [card for card in view.foes or view.party if not card.death]
    return sentences(map(condition, sorted(left, key=lambda card: card.hp)[:1]))


def wants(view: View, cards: Cards) -> str:
    told = []
    for parley in view.parleys:
        if known := parley.disposition:
            told.append(f"{parley.name}: {parley.attitude}, and of a {known.temper} temper")
            told.append(f"They want {listed([*known.wants] or ['nothing'])}")
            told.append(f"They fear {listed([*known.fears] or ['nothing'])}")
    unknown = "You cannot tell by looking. Greet them, and you will learn what they want and fear."
    return sentences(told) or unknown * bool(view.foes or view.parleys)


def progress(view: View, cards: Cards) -> str:
    return sentences(
        f"To win over {parley.name} takes {parley.resolve} successes, and you have {parley.won}. "
        f"Failures that they will bear: {max(0, parley.patience - 1)}"
        for parley in view.parleys
        if parley.resolve
    )


def places(view: View, cards: Cards) -> str:
    shops = [shop.name for shop in view.town.shops] if view.town else []
    visits = [offer.label.removeprefix("Visit ") for offer in view.offers if offer.label.startswith("Visit ")]
    return f"Besides the inn, the town has {listed([*dict.fromkeys(visits + shops)])}." if shops else ""


def been(view: View, cards: Cards) -> str:
    names = [room.name for room in view.map.rooms if room.seen and not room.corridor]
    return f"Your map has {len(names)}: {listed(names)}." * bool(names and not view.town)


def left_behind(view: View, cards: Cards) -> str:
    names = [room.name for room in view.map.rooms if room.loot]
    return (
        f"There is still something to take in {listed(names)}."
        if names
        else "You have left nothing that you saw."
    )


def penalties(view: View, cards: Cards) -> str:
    states = [f"{card.name}: {', '.join(card.states)}" for card in cards if card.states]
    terrain = f"This place is {listed([*view.room.terrain])}" * bool(view.room.terrain)
    return sentences(
        [view.status, terrain, *states, "Open a roll in the journal to see all that went into it"]
    )


def prisoners(view: View, cards: Cards) -> str:
    here = [f"{parley.name} is your prisoner" for parley in view.parleys if parley.stance == "captive"]
    led = [f"{card.name} has {state}" for card in view.party for state in card.states if "prisoner" in state]
    return (
        sentences(here + led)
        or "You have no prisoner here. The journal tells what became of any that you had."
    )


def smell(view: View, cards: Cards) -> str:
    told = [
        each for each in SENTENCE_END.split(f"{view.room.text} {view.room.creatures}") if SMELLS.search(each)
    ]
    return sentences(told) or "Nothing that the look of the place would not lead you to expect."


def size(view: View, cards: Cards) -> str:
    return "It is much as you would expect, and nothing turns on the exact measure: say what you do with it."


def distance(view: View, cards: Cards) -> str:
    if not view.town:
        return size(view, cards)
    return sentences(
        f"{notice.title} is {notice.journey} away" for notice in view.town.board if notice.journey
    )


def party(view: View, cards: Cards) -> str:
    def sheet(card: Card) -> str:
        numbers = [f"{stat.name} {stat.value}".strip() for stat in (*card.stats, *card.traits)]
        return ", ".join(filter(None, [card.name, card.calling, *numbers, card.experience]))

    return sentences(map(sheet, cards))


def time(view: View, cards: Cards) -> str:
    since = f"turn {view.turn}. A turn is ten minutes, so you have been here {duration(view.turn)}"
    return f"It is {view.date or since}."


def turn(view: View, cards: Cards) -> str:
    awaited = ["you" if person.you else person.name for person in view.company.people if person.awaited]
    return sentences([view.status, f"The game waits for {', '.join(awaited) or 'nobody'}"])


def hints(view: View, cards: Cards) -> str:
    kinds = {offer.intent: offer.label for offer in reversed(view.offers)}
    first = [label for label in dict.fromkeys(o.label for o in view.offers) if label in kinds.values()]
    some = f"For instance: {'; '.join(first[:HINTS])}" if first else ""
    return sentences(["Say what you do in your own words, or ask what you know", some])


ANSWERS: dict[str, Callable[[View, Cards], str]] = {
    answer.__name__: answer
    for answer in (
        *(health, ways, untried, room, things, quest, gear, money),
        *(price, light, spells, foes, party, time, turn, hints, writing),
        *(
            strongest,
            weakest,
            wants,
            size,
            been,
            places,
            left_behind,
            penalties,
            prisoners,
            smell,
            progress,
            distance,
        ),
    )
}
