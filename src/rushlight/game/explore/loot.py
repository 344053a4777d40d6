"""Searching a room, and picking things up."""

from collections.abc import Iterator
from typing import ClassVar, Self

from rushlight.engine.commands import Command, Deed, Offer
from rushlight.engine.figures.money import share
from rushlight.engine.figures.sight import is_blind
from rushlight.engine.scene import Scene, without
from rushlight.engine.situation import Situation
from rushlight.engine.state import Figure, Phase
from rushlight.errors import Illegal, Refusal, Stale
from rushlight.game.explore.doors import armed_trap, reveal
from rushlight.game.explore.tasks import attempt, best_at
from rushlight.game.items import acquire, improvement
from rushlight.rules import rules_of
from rushlight.world.articles import definite
from rushlight.world.content import WEAPONS

PERSONAL = (*WEAPONS, "armour", "shield", "charm", "potion", "flask", "scroll")  # it matters who has these


class Search(Command, tag="search"):
    """The check is the same in every room, so its chance does not say whether there is anything to find."""

    def objection(self, at: Situation) -> Refusal | None:
        if at.group.room in at.site.known.searched:
            return Stale("This room has given up its secrets.")
        return Illegal("It is too dark to search.") if is_blind(at) else None

    def offer(self, at: Situation) -> Offer:
        doer, throw = best_at(at, "search", "challenging")
        detail = f"{doer.name}; for secret doors, traps and hidden things"
        return Offer("Search the room", self, "search", detail, throw.chance, rules_of(at).cites.check)

    def apply(self, scene: Scene) -> None:
        scene.take_turn()
        if attempt(scene, best_at(scene, "search", "challenging")[1], "searched"):
            find_everything(scene)


def find_everything(scene: Scene) -> None:
    """Another part of the party may have been first to the hidden things."""
    here = scene.group.room
    hidden = () if here in scene.whole_site.known.searched else scene.room.hidden
    text = "" if here in scene.site.known.searched else scene.room.hidden_text
    finds = [scene.item(item).name for item in hidden]
    scene.learn(searched=here)
    scene.drop(*hidden)
    for way in scene.chart.exits[here]:
        bearing = scene.chart.bearing(way, here)
        if scene.door(way) == "secret":
            reveal(scene, way)
            finds.append(f"a secret door to the {bearing}")
        if (trap := armed_trap(scene, way)) and way not in scene.site.known.traps:
            scene.learn(traps=way)
            finds.append(f"{definite(trap.name)} to the {bearing}")
    if text:
        scene.tell("hidden_text", text=text)
    if finds or not text:
        scene.tell("found", finds=finds)


def in_sight(at: Situation) -> tuple[str, ...]:
    return () if is_blind(at) else at.floor(at.group.room)


def fittest(at: Situation, item: str) -> Figure:
    """Whoever it would serve best; then whoever has fewest of its kind; then the first in marching order."""
    kind = at.item(item).kind

    def claim(figure: Figure) -> tuple[float, ...]:
        use = improvement(at, figure, item) + (kind in ("scroll", "component") and bool(figure.record.texts))
        alike = sum(at.item(held).kind == kind for held in figure.pack)
        use += kind == "flask" and figure.behind and alike < 2  # they can best be spared to throw one
        return figure.npc, -max(0, use), alike

    return min(at.mine, key=claim)


def pick_up(scene: Scene, taker: Figure, item: str) -> None:
    scene.lay(scene.group.room, without(scene.floor(scene.group.room), item))
    scene.tell("took", who=taker.name, item=scene.item(item).name)
    pocket(scene, taker, item)


def pocket(scene: Scene, taker: Figure, item: str) -> None:
    if coins := scene.item(item).coins:
        share(scene, coins, scene.characters, scene.item(item).name, found=True)
    else:
        acquire(scene, taker, item)
    scene.change_group(takers={**scene.group.takers, item: taker.name})
    if item == scene.adventure.quest.fetch:
        scene.tell("quest_done", home=scene.adventure.rooms[scene.adventure.entrance].name)


def missing(at: Situation, item: str) -> Stale:
    """G18: of two who grab one thing, the slower is told who beat them."""
    taker = at.group.takers.get(item)
    return Stale(f"{taker} got there first." if taker else "You see no such thing here.")


class Take(Deed, tag="take"):
    phases: ClassVar[tuple[Phase, ...]] = ("exploring", "town")

    item: str

    @classmethod
    def candidates(cls, at: Situation) -> Iterator[Self]:
        for item in dict.fromkeys(in_sight(at) if at.mine else ()):
            for taker in at.mine if at.item(item).kind in PERSONAL else [fittest(at, item)]:
                yield cls(taker.id, item)

    def objection(self, at: Situation) -> Refusal | None:
        return super().objection(at) or (None if self.item in in_sight(at) else missing(at, self.item))

    def offer(self, at: Situation) -> Offer:
        label = f"{at[self.who].name} takes {at.item(self.item).name}"
        return Offer(label, self, "take", who=self.who, target=self.item)

    def apply(self, scene: Scene) -> None:
        pick_up(scene, scene[self.who], self.item)


class TakeAll(Command, tag="take_all"):
    phases: ClassVar[tuple[Phase, ...]] = Take.phases

    who: str = ""  # or else each thing goes to whoever it suits

    def objection(self, at: Situation) -> Refusal | None:
        if self.who and all(figure.id != self.who for figure in at.mine):
            return Illegal("Only a conscious character of yours can take them.")
        if not at.mine:
            return Illegal("None of your characters is conscious.")
        return None if in_sight(at) else missing(at, next(reversed(at.group.takers), ""))

    def offer(self, at: Situation) -> Offer:
        things = in_sight(at)
        label = f"Take {at.item(things[0]).name}" if len(things) == 1 else "Take everything"
        return Offer(label, self, "take", who=self.who or None)

    def apply(self, scene: Scene) -> None:
        for item in in_sight(scene):
            pick_up(scene, scene[self.who] if self.who else fittest(scene, item), item)
