"""What creatures know of their dungeon. It is read from the adventure, as play has left it."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rushlight.engine.situation import Situation
from rushlight.game.creatures.lairs import forewarning, hoard_in
from rushlight.game.creatures.manners import manner_in
from rushlight.game.explore.doors import armed_trap
from rushlight.game.talk.approaches import dread_of
from rushlight.game.talk.audience import VILLAIN, Audience
from rushlight.game.talk.payment import in_silver
from rushlight.world.articles import definite
from rushlight.world.voices import Fear

Topic = Literal["prize", "key", "nearby", "trap", "secret", "villain", "treasure"]

FEARS: dict[Fear, str] = {
    "fire": "a naked flame",
    "dark": "the dark",
    "magic": "magic",
    "numbers": "being outnumbered",
    "master": "being found out",
}
DOINGS = {
    "asleep": "asleep",
    "distracted": "not paying attention",
    "watchful": "on the watch",
    "searching": "looking for you",
    "lurking": "lying in wait",
    "calm": "who mean no harm",
}


class Answer(Struct, frozen=True):
    """The truth, and what knowing it does. A liar tells the `lie`, which `decoy` will show up."""

    text: str
    lie: str = ""
    decoy: str = ""
    needs_search: bool = False
    trap: int | None = None
    secret: int | None = None
    lore: tuple[str, ...] = ()


class Informant:
    def __init__(self, at: Situation, audience: Audience) -> None:
        self.at, self.audience = at, audience
        self.rooms, here = at.adventure.rooms, at.group.room
        ways = range(len(at.adventure.passages))
        plain = at.chart.routes(here, {way for way in ways if at.door(way) != "secret"})
        self.routes = at.chart.routes(here, ways) | plain  # nearest first
        self.plain = plain.keys()

    def answer(self, topic: Topic) -> Answer | None:
        method: Callable[[], Answer | None] = getattr(self, topic)
        return method()

    def place(self, room: str) -> str:
        """With the way there, since a name alone is no use to strangers."""
        name, route = self.rooms[room].name, self.routes.get(room, ())
        if room == self.at.group.room:
            return "this very room"
        if room not in self.plain:
            return f"{name}, which has no door that shows"
        bearing = self.at.chart.bearing(route[0], self.at.group.room)
        return f"{name}, " + (
            f"{len(route)} rooms off if you start {bearing}" if route[1:] else f"just {bearing} of here"
        )

    def pointing(self, words: str, room: str, needs_search: bool = False) -> Answer:
        """`words` end where the room is named. A liar names an unseen one, best avoided."""
        unseen = [r for r in self.plain if r != room and r not in self.at.site.known.visited]
        decoy = max(unseen, key=self.at.occupied, default="")
        lie = decoy and f"{words} {self.place(decoy)}."
        return Answer(f"{words} {self.place(room)}.", lie, decoy, needs_search)

    def dwellers(self, room: str) -> list[str]:
        """The kind of each."""
        if lair := self.at.site.lairs.get(room):
            return [self.at[foe].kind for foe in lair.foes if not self.at[foe].death]
        band = self.rooms[room].band
        return [kind for kind, count in band.foes.items() for _ in range(count)] if band else []

    def hidden(self, room: str) -> tuple[str, ...]:
        return () if room in self.at.whole_site.known.searched else self.rooms[room].hidden

    def whereabouts(self, item: str) -> Answer | None:
        name = definite(self.at.item(item).name)
        for room in self.routes:
            if item in hoard_in(self.at, room):
                return self.pointing(f"You'll find {name} on whoever is in", room)
            if item in self.at.floor(room):
                return self.pointing(f"You'll find {name} lying in", room)
            if item in self.hidden(room):
                return self.pointing(f"You'll have to search for {name}, in", room, needs_search=True)
            if any(item in feature.success.gives for feature in self.rooms[room].features):
                return self.pointing(f"You'll have to work for {name}, in", room)
        return None

    def prize(self) -> Answer | None:
        quest = self.at.adventure.quest
        if self.at.quest_done:
            return Answer("You're carrying it." if quest.fetch else "You've seen to that.")
        if quest.fetch:
            return self.whereabouts(quest.fetch)
        teaching = (
            r for r in self.routes if any(f.success.teaches == quest.learn for f in self.rooms[r].features)
        )
        room = quest.room or next(teaching, None)
        return self.pointing("The place that you want is", room) if room in self.routes else None

    def key(self) -> Answer | None:
        at = self.at
        locked = (way for room in self.routes for way in at.chart.exits[room] if at.door(way) == "locked")
        keys = dict.fromkeys(at.adventure.passages[way].key for way in locked)
        return next(filter(None, (self.whereabouts(key) for key in keys if key and not at.bearer(key))), None)

    def company(self, room: str) -> str:
        kinds, creatures = self.dwellers(room), self.at.content.creatures
        if not kinds:
            return "nobody"
        names = [
            creatures[k].many if kinds.count(k) > 1 else creatures[k].any_one for k in dict.fromkeys(kinds)
        ]
        lair = self.at.site.lairs.get(room)
        return f"{' and '.join(names)}, {DOINGS[lair.mood if lair else self.at.band_in(room).mood]}"

    def nearby(self) -> Answer | None:
        at, here = self.at, self.at.group.room
        beyond = {room: at.chart.bearing(way, here) for way, room in at.exits(here).items()}
        beyond = {room: bearing for room, bearing in beyond.items() if room not in at.site.known.visited}
        if not beyond:
            return None

        def report(hushed: str = "") -> str:
            company = {room: "nobody" if room == hushed else self.company(room) for room in beyond}
            return " ".join(f"To the {to} is {self.rooms[r].name}: {company[r]}." for r, to in beyond.items())

        decoy = next(filter(at.occupied, beyond), "")
        return Answer(report(), decoy and report(decoy), decoy, lore=tuple(map(forewarning, beyond)))

    def nearest_way(self, wanted: Callable[[int], object]) -> tuple[str, int] | None:
        return next(((r, way) for r in self.routes for way in self.at.chart.exits[r] if wanted(way)), None)

    def trap(self) -> Answer | None:
        at = self.at
        if not (
            found := self.nearest_way(lambda way: armed_trap(at, way) and way not in at.site.known.traps)
        ):
            return None
        room, way = found
        trap = armed_trap(at, way)
        assert trap
        words = f"Mind {definite(trap.name)}, on the {at.chart.bearing(way, room)} side of"
        return replace(self.pointing(words, room, needs_search=True), trap=way)

    def secret(self) -> Answer | None:
        if not (found := self.nearest_way(lambda way: self.at.door(way) == "secret")):
            return None
        room, way = found
        words = f"There's a hidden door in the {self.at.chart.bearing(way, room)} wall of"
        return replace(self.pointing(words, room, needs_search=True), secret=way)

    def treasure(self) -> Answer | None:
        for room in self.routes:
            if hidden := self.hidden(room):
                best = max(map(self.at.item, hidden), key=in_silver)
                return self.pointing(f"Somebody hid {best.name} in", room, needs_search=True)
        return None

    def villain(self) -> Answer | None:
        """Nobody dares to lie about that one, and it does not give itself away."""
        at, prize = self.at, self.at.adventure.quest.fetch

        def standing(dweller: tuple[str, str]) -> tuple[bool, bool, bool, int]:
            room, kind = dweller
            manner, keeps = manner_in(at, room, kind), prize in hoard_in(self.at, room) + at.floor(room)
            named = at.content.creatures[kind].proper
            return keeps and named, manner.resolve >= VILLAIN, keeps, manner.resolve

        everyone = ((room, kind) for room in self.routes for kind in dict.fromkeys(self.dwellers(room)))
        thinkers = [one for one in everyone if manner_in(at, *one).mind == "thinks"]
        if not thinkers:
            return None
        room, kind = max(thinkers, key=standing)
        if kind == self.audience.kind and room == self.audience.lair:
            return Answer("You're looking at the management, and it has no weaknesses.")
        manner, name = manner_in(at, room, kind), at.content.creatures[kind].the_one
        fear = FEARS[manner.fears[0]] if manner.fears else "being laughed at"
        dread = manner.dread or f"It's all front. Just you mention {fear}."
        return Answer(f"The one to mind is {name}, in {self.place(room)}. {dread}", lore=(dread_of(kind),))
