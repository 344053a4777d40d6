"""Robbing those who are at peace with the party, to their faces."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from rushlight.engine.commands import Offer
from rushlight.engine.figures.sight import is_blind
from rushlight.engine.scene import Scene, without
from rushlight.engine.situation import Situation
from rushlight.engine.state import Figure, Phase
from rushlight.errors import Refusal, Stale
from rushlight.game.explore.loot import pocket
from rushlight.game.explore.tasks import attempt
from rushlight.game.improvising.stunts import ablest
from rushlight.game.improvising.venture import Terms, Venture, free_to_act
from rushlight.game.talk.address import DRAWER, come_to_blows
from rushlight.game.talk.audience import Audience, audiences, mark_tried, speak
from rushlight.game.talk.memory import remember
from rushlight.world.campaigns.campaign import ROAD, TOWN

TRIED = "pickpocket"
STAKES = "one try. If it works: it is yours. If not: they attack, and will not forget"
WORDS = "pickpocket, pick pocket, steal, lift, palm, filch, pinch, nick, swipe, cut purse, sleight of hand"


def in_pockets(at: Situation, audience: Audience) -> tuple[str, ...]:
    """Never the quest's prize, nor anything in a town or on a road, where people have no hoard."""
    robbable = audience.stance == "peace" and audience.thinks and at.group.site not in (TOWN, ROAD)
    if not robbable or audience.lair is None or is_blind(at) or TRIED in audience.parley.tried:
        return ()
    hoard = at.site.lairs[audience.lair].hoard
    return tuple(item for item in dict.fromkeys(hoard) if item != at.adventure.quest.fetch)


class Pickpocket(Venture, tag="pickpocket"):
    phases: ClassVar[tuple[Phase, ...]] = ("exploring",)

    to: str
    item: str

    @classmethod
    def candidates(cls, at: Situation) -> Iterator[Self]:
        for audience in at.once(audiences).values():
            for item in in_pockets(at, audience):
                yield from (cls(thief.id, audience.id, item) for thief in ablest(at, "sneak")[:1])

    @classmethod
    def likely(cls, at: Situation) -> Iterable[Self]:
        return ()

    @classmethod
    def every(cls, at: Situation) -> Iterator[Self]:
        return (replace(theft, who=f.id) for theft in cls.candidates(at) for f in at.once(free_to_act))

    def hindrance(self, at: Situation, figure: Figure) -> Refusal | None:
        audience = at.once(audiences).get(self.to)
        return None if audience and self.item in in_pockets(at, audience) else Stale("That is not to be had.")

    def terms(self, at: Situation) -> Terms:
        audience = at.once(audiences)[self.to]
        steps = (("all that they have to lose", -1),) * audience.villain
        return Terms(f"Filch {at.item(self.item).name}", "sneak", steps=steps)

    def offer(self, at: Situation) -> Offer:
        terms = self.terms(at)
        throw = self.long_shot(at, terms)
        detail, chance = (
            f"{at[self.who].name}, from {at.once(audiences)[self.to].name}; {STAKES}",
            throw.chance if throw else None,
        )
        return Offer(
            terms.label,
            self,
            "stunt",
            detail,
            chance,
            "talk",
            self.who,
            place=DRAWER,
            words=WORDS,
            confirm=True,
        )

    def resolve(self, scene: Scene) -> None:
        audience, terms = audiences(scene)[self.to], self.terms(scene)
        throw = self.long_shot(scene, terms)
        assert throw
        assert audience.lair is not None
        mark_tried(scene, audience, TRIED)
        if attempt(scene, throw, "tried", deed=terms.label):
            scene.change_lair(audience.lair, hoard=without(scene.site.lairs[audience.lair].hoard, self.item))
            scene.tell("stole", who=scene[self.who].name, item=scene.item(self.item).name, rule="talk")
            pocket(scene, scene[self.who], self.item)
        else:
            remember(scene, audience.manner.people, "betrayed")
            speak(scene, audience, "attack")
            come_to_blows(scene, audience, "open")
