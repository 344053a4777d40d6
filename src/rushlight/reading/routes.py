"""The way home, or to a known room, by ways that the party has walked."""

import re
from collections import deque
from typing import NamedTuple

from rushlight.engine.commands import Offer
from rushlight.game.views.map import MapRoom, MapView, MapWay
from rushlight.game.views.view import View
from rushlight.reading.line import TypedLine
from rushlight.reading.words import stems, weighty

ASKING = re.compile(
    r"\b(?:way|route|path|how (?:do|can) (?:we|i) get|how far|how many turns)(?: is)?(?: it)?(?: back)? "
    r"(?:(?P<home>home\b|(?<=est way )out|(?<=get )out of (?:here|this place))"
    r"|to (?P<place>.*?)(?: from here)?\W*$)",
    re.IGNORECASE,
)
HOME = re.compile(r"(?:the )?(?:entrance|town|surface|exit|way out)\W*$", re.IGNORECASE)


class Route(NamedTuple):
    told: str
    offers: tuple[Offer, ...] = ()  # to walk it


def room_named(chart: MapView, text: str) -> MapRoom | None:
    """The one whose name has every word of the text, if there is just one."""
    words = weighty(text)
    found = [room for room in chart.rooms if room.seen and words and words.issubset(stems(room.name))]
    return found[0] if len(found) == 1 else None


def shortest(chart: MapView, start: str, goal: str) -> tuple[MapWay, ...] | None:
    paths: dict[str, tuple[MapWay, ...]] = {start: ()}
    queue = deque([start])
    while queue and goal not in paths:
        for way in chart.ways_from(room := queue.popleft()):
            if way.to and way.to not in paths:
                paths[way.to] = (*paths[room], way)
                queue.append(way.to)
    return paths.get(goal)


def asked_for(line: TypedLine) -> Route | None:
    view, asked = line.here.view, ASKING.search(line.text)
    if view.town or not asked:
        return None
    home = asked["home"] or HOME.match(asked["place"])
    entrance = next((room for room in view.map.rooms if room.entrance), None)
    if not (goal := entrance if home else room_named(view.map, asked["place"])):
        return None
    return route_to(view, goal, bool(home))


def route_to(view: View, goal: MapRoom, home: bool) -> Route:
    path = shortest(view.map, view.room.id, goal.id)
    if path is None:
        return Route(f"You know of no way from here to {goal.name}.")
    if not path:
        leaving = tuple(offer for offer in view.offers if home and offer.intent == "home")
        return Route(f"You are in {goal.name}{', where you came in' * home}.", leaving[:1])
    names = {room.id: room.name for room in view.map.rooms}
    legs = ", then ".join(f"{way.bearing} to {names.get(way.to or '', 'the next room')}" for way in path)
    turns = f"{len(path)} turns" if path[1:] else "a turn"
    walks = [offer for offer in view.offers if offer.room == goal.id and offer.intent == "travel"]
    walks += [offer for offer in view.offers if offer.way == path[0].way and offer.intent == "walk"]
    return Route(f"Go {legs}{', where you came in' * home}. It takes {turns}.", tuple(walks[:1]))
