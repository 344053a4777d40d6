"""A lone player sends one character ahead, and then fetches the rest or goes back to them."""

from collections.abc import Iterator
from typing import ClassVar, Self

from rushlight.engine.commands import IN_SIGHT, Blank, Command, Offer
from rushlight.engine.groups import trail_of
from rushlight.engine.parts import form_group, others_below
from rushlight.engine.scene import Scene
from rushlight.engine.situation import Situation
from rushlight.engine.state import Figure, Group, Phase
from rushlight.errors import Illegal, Refusal, Stale
from rushlight.game.explore.doors import AtWay
from rushlight.game.explore.moving import Go, heading, march, walk
from rushlight.prose import counted
from rushlight.rules import rules_of

EARSHOT = 3  # passages, from which the others can be called; one, once the scout has been seen
NOBODY_WAITS = Stale("None of your characters is waiting elsewhere.")


def scouts(at: Situation) -> list[Figure]:
    """Those who could go, the quietest first. Among several players, each takes their own characters off."""
    standing = at.conscious("party")
    if len(standing) < 2 or len(at.mine) < len(standing) or others_below(at):
        return []
    characters = [figure for figure in standing if not figure.npc]
    return sorted(characters, key=lambda figure: (-rules_of(at).quietness(at, figure), -figure.hp))


def own_part(at: Situation) -> Group | None:
    """Another part in this dungeon, all of whose conscious members are this seat's."""
    for group in others_below(at):
        seats = {at[member].seat for member in group.members if at[member].conscious}
        if group.site == at.group.site and seats == {at.seat}:
            return group
    return None


def route_between(at: Situation, start: Group, end: Group) -> tuple[int, ...]:
    """By what either has seen, since one player plays both. It goes round known creatures if it can."""
    known = trail_of(*(group.trail or at.whole_site.known for group in (start, end)))
    safe = at.chart.routes(start.room, known.walked, shun=known.haunts).get(end.room)
    return safe or at.chart.routes(start.room, known.walked).get(end.room, ())


def join(scene: Scene, other: Group) -> None:
    """This part walks to the other, which waits for it."""
    route, ours = route_between(scene, scene.group, other), scene.group.id
    scene.turn_to(other.id)
    scene.change_group(lingering=not other.encounter)
    scene.move_on()
    scene.turn_to(ours)
    scene.change_group(lingering=False)
    scene.keep_trail(trail_of(scene.site.known, other.trail or scene.whole_site.known))
    march(scene, route)


def turns(route: tuple[int, ...]) -> str:
    return counted(len(route), "turn")


class Scout(AtWay, tag="scout"):
    """The scout goes with no light, and the rest wait."""

    who: str

    @classmethod
    def candidates(cls, at: Situation) -> Iterator[Self]:
        known = at.site.known
        for scout in at.once(scouts)[:1]:
            for way, beyond in at.exits(at.group.room).items():
                if way not in known.walked or beyond in known.haunts:
                    yield cls(way, scout.id)

    def hindrance(self, at: Situation) -> Refusal | None:
        if not at.once(scouts):
            return Illegal("Scouting is for a player who has the party alone, with someone to leave behind.")
        if all(scout.id != self.who for scout in at.once(scouts)):
            return Illegal("Send one of your own characters who is on their feet.")
        return Go(self.way).hindrance(at)

    def offer(self, at: Situation) -> Offer:
        return Offer(
            f"Scout {heading(at, self.way)}",
            self,
            "scout",
            "alone and with no light, while the others wait",
            rule="scouting",
            who=self.who,
            blanks=(Blank("who", "Send", {scout.id: scout.name for scout in at.once(scouts)}),),
            place="Scout ahead",
            words="scout, scout ahead, send ahead, go alone, sneak ahead, creep ahead, reconnoitre, peek",
        )

    def apply(self, scene: Scene) -> None:
        trail = trail_of(scene.site.known)
        scene.tell("scouts", who=scene[self.who].name, rule="scouting")
        scene.keep_trail(trail)
        scene.change_group(lingering=True)
        scene.move_on()
        scene.turn_to(form_group(scene, (self.who,)))
        scene.keep_trail(trail)
        walk(scene, self.way)


class Regrouping(Command):
    @classmethod
    def candidates(cls, at: Situation) -> tuple[Self, ...]:
        return (cls(),) if len(at.state.groups) > 1 else ()

    def whereabouts(self, at: Situation, other: Group) -> str:
        names = ", ".join(at[member].name for member in other.members if not at[member].death)
        return f"{names}, in {at.adventure.rooms[other.room].name}"


class GoBack(Regrouping, tag="go_back"):
    def objection(self, at: Situation) -> Refusal | None:
        if (other := own_part(at)) is None:
            return NOBODY_WAITS
        return None if route_between(at, at.group, other) else Illegal("You know of no way to them.")

    def offer(self, at: Situation) -> Offer:
        other = own_part(at)
        assert other
        detail = f"{self.whereabouts(at, other)}; {turns(route_between(at, at.group, other))}"
        words = "go back to the others, come back, return, rejoin, regroup, report back"
        return Offer(
            "Rejoin the others", self, "regroup", detail, rule="scouting", place=IN_SIGHT, words=words
        )

    def apply(self, scene: Scene) -> None:
        other = own_part(scene)
        assert other
        join(scene, other)


class CallOthers(Regrouping, tag="call_others"):
    phases: ClassVar[tuple[Phase, ...]] = ("exploring", "unseen", "noticed", "fight")

    def objection(self, at: Situation) -> Refusal | None:
        if (other := own_part(at)) is None or not at.mine:
            return NOBODY_WAITS
        if other.encounter or other.held:
            return Illegal("The others have troubles of their own.")
        reach = 1 if at.phase in ("noticed", "fight") else EARSHOT
        near = 0 < len(route_between(at, other, at.group)) <= reach
        return None if near else Illegal("The others are too far away to come in time.")

    def offer(self, at: Situation) -> Offer:
        other = own_part(at)
        assert other
        detail = f"{self.whereabouts(at, other)}; {turns(route_between(at, other, at.group))}"
        if at.phase == "unseen":
            detail += "; their light will give you away" if other.lit else "; they may be noticed"
        label = "Shout for help" if at.phase in ("noticed", "fight") else "Call the others up"
        words = "call others, shout for help, signal, whistle, beckon, wave others, bring rest, fetch others"
        return Offer(label, self, "call", detail, rule="scouting", place=IN_SIGHT, words=words)

    def apply(self, scene: Scene) -> None:
        other = own_part(scene)
        assert other
        scene.tell("calls_others", who=scene.mine[0].name, rule="scouting")
        scout = scene.group
        scene.turn_to(other.id)
        join(scene, scout)
