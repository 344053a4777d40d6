"""A stunt: one of the content's verbs, done with something at hand."""

from collections.abc import Iterator
from itertools import islice
from typing import ClassVar, Self

from rushlight.engine.commands import Offer
from rushlight.engine.figures.money import part_with
from rushlight.engine.scene import Scene, without
from rushlight.engine.situation import Situation
from rushlight.engine.state import Figure
from rushlight.errors import Refusal, Stale
from rushlight.game.improvising.aims import targets, ways
from rushlight.game.improvising.props import COIN, GEAR, ODDMENT, Prop, carried_by, changes_here, in_the_room
from rushlight.game.improvising.tricks import Trick, tricks_seen
from rushlight.game.improvising.venture import Terms, free_to_act
from rushlight.game.improvising.worth import gain
from rushlight.rules import rules_of
from rushlight.world.caching import cached_on_first
from rushlight.world.content import Coins, Content
from rushlight.world.stunts import Stunt

DRAWER = "Try a stunt"
CROWD = 3
WORTH_A_TURN = 3  # the least gain for which a policy looks at a stunt


@cached_on_first(8)
def stunts_in(content: Content, phase: str) -> dict[str, Stunt]:
    return {verb: stunt for verb, stunt in content.stunts.items() if phase in stunt.when}


@cached_on_first(512)
def sweeping(content: Content, phase: str, props: tuple[Prop, ...]) -> dict[str, Stunt]:
    """Those that strike a whole band with one of these things."""
    return {
        verb: stunt
        for verb, stunt in stunts_in(content, phase).items()
        if stunt.success.on == "foes"
        and stunt.success.fight
        and stunt.leaves
        and any(prop.qualities.issuperset(stunt.needs) for prop in props)
    }


def fit_for(at: Situation, stunt: Stunt, figure: Figure) -> list[Prop]:
    """What is in the room comes before what would have to be given up."""
    props = [*at.once(in_the_room), *(carried_by(at, figure) if stunt.gear else ())]
    return [prop for prop in props if prop.qualities.issuperset(stunt.needs)]


class DoStunt(Trick, tag="stunt"):
    kind: ClassVar[str] = "stunt"

    verb: str
    thing: str | None = None

    @property
    def key(self) -> str:
        return self.verb

    @property
    def about(self) -> str:
        return f"{self.verb} {self.thing or ''}"

    def row(self, at: Situation) -> Stunt | None:
        return at.content.stunts.get(self.verb)

    @classmethod
    def ways_to(cls, at: Situation, verb: str, figure: Figure) -> Iterator[Self]:
        stunt = at.content.stunts[verb]
        for thing in [prop.id for prop in fit_for(at, stunt, figure)] if stunt.needs else [None]:
            for target in targets(at, stunt.aim, figure):
                for way in ways(at, stunt.aim):
                    yield cls(figure.id, verb, thing, target=target, way=way)

    @classmethod
    def best_ways(cls, at: Situation, stunts: dict[str, Stunt]) -> Iterator[Self]:
        """One for each verb: by whoever is best at it, with the first thing that will serve."""
        for verb, stunt in stunts.items():
            for figure in ablest(at, stunt.task):
                if found := next(
                    (c for c in cls.ways_to(at, verb, figure) if not c.hindrance(at, figure)), None
                ):
                    yield found
                    break
                if not stunt.gear:
                    break

    @classmethod
    def candidates(cls, at: Situation) -> Iterator[Self]:
        return cls.best_ways(at, stunts_in(at.content, at.phase))

    @classmethod
    def folded(cls, at: Situation) -> Iterator[Self]:
        """One is enough to show their drawer. But one that has been declared shows on its figure."""
        declared = rules_of(at).improvising.declared
        if at.phase == "fight" and any(declared(at, figure.id) for figure in at.once(free_to_act)):
            return cls.candidates(at)
        return islice((stunt for stunt in cls.candidates(at) if stunt.objection(at) is None), 1)

    @classmethod
    def every(cls, at: Situation) -> Iterator[Self]:
        for verb, stunt in stunts_in(at.content, at.phase).items():
            for figure in ablest(at, stunt.task):
                yield from cls.ways_to(at, verb, figure)

    @classmethod
    def likely(cls, at: Situation) -> Iterator[Self]:
        """The first trick, on a band that is large enough to repay it."""
        if not at.group.encounter or tricks_seen(at) or len(at.conscious("foes")) < CROWD:
            return iter(())
        worthy = {
            verb: stunt
            for verb, stunt in sweeping(at.content, at.phase, tuple(at.once(in_the_room))).items()
            if gain(at, stunt.success, None) >= WORTH_A_TURN
        }
        return cls.best_ways(at, worthy)

    def prop(self, at: Situation) -> Prop | None:
        stunt = self.row(at)
        props = fit_for(at, stunt, at[self.who]) if stunt and stunt.needs else []
        return next((prop for prop in props if prop.id == self.thing), None)

    def hindrance(self, at: Situation, figure: Figure) -> Refusal | None:
        stunt = self.row(at)
        if stunt and (stunt.needs or self.thing) and not self.prop(at):
            return Stale("Nothing of that name is at hand that would serve.")
        return super().hindrance(at, figure)

    def terms(self, at: Situation) -> Terms:
        prop, gear = self.prop(at), at.content.stunts[self.verb].gear
        if prop is None:
            return self.usual_terms(at)
        lost = "drops" if gear == "dropped" and prop.item not in (COIN, ODDMENT) else "uses up"
        return self.usual_terms(at, prop.name, f"{lost} {prop.name}" if prop.item and gear != "kept" else "")

    def is_dear(self, at: Situation) -> bool:
        """Whether it destroys a piece of gear."""
        return at.content.stunts[self.verb].gear == "spent" and (self.thing or "").startswith(GEAR)

    def offer(self, at: Situation) -> Offer:
        terms, words = self.terms(at), ", ".join(at.content.stunts[self.verb].words)
        worth = 0.0
        if at.group.encounter and (throw := self.throw(at, terms)):
            won, lost = (gain(at, outcome, self.target) for outcome in (terms.success, terms.failure))
            worth = throw.chance * won + (1 - throw.chance) * lost
        urge = worth - rules_of(at).improvising.price(at, at[self.who]) if at.phase == "fight" else 0
        return self.as_offer(
            at,
            terms,
            "stunt",
            place=DRAWER,
            words=words,
            worth=worth,
            urge=max(0, urge),
            confirm=self.is_dear(at),
        )

    def begin(self, scene: Scene) -> None:
        prop, stunt, figure = self.prop(scene), scene.content.stunts[self.verb], scene[self.who]
        super().begin(scene)
        if prop is None or prop.endless:
            return
        if prop.item is None:
            if stunt.leaves:
                changes = {**changes_here(scene), prop.name: stunt.leaves}
                scene.change_site(changed={**scene.site.changed, scene.group.room: changes})
        elif stunt.gear != "kept":
            give_up(scene, figure, prop, dropped=stunt.gear == "dropped")


def give_up(scene: Scene, figure: Figure, prop: Prop, dropped: bool = False) -> None:
    if prop.endless or prop.item is None:
        return
    if prop.id == COIN:
        part_with(scene, figure, Coins(copper=1), "thrown")
    elif prop.item == ODDMENT:
        scene.change(figure, oddments=without(figure.oddments, prop.name))
    else:
        scene.spend(figure, prop.item)
        if dropped:
            scene.drop(prop.item)


def rankings(at: Situation) -> dict[str | None, list[Figure]]:
    return {}


def ablest(at: Situation, task: str | None) -> list[Figure]:
    """Those who are free to act, the best at a task first."""
    ranked = at.once(rankings)
    if task not in ranked:
        check = rules_of(at).check
        ranked[task] = sorted(
            at.once(free_to_act), key=lambda f: -check(at, f, task, "challenging").chance if task else 0
        )
    return ranked[task]
