"""Anything else: a player's own words, what they hope for, and the referee's terms."""

import re
from collections.abc import Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from rushlight.engine.commands import IN_SIGHT, TYPED, Blank, Command, Deed, Offer
from rushlight.engine.scene import WANTED, Scene
from rushlight.engine.situation import Situation
from rushlight.engine.state import Figure, Idea, Phase
from rushlight.engine.text.typed import tidy, unfit
from rushlight.errors import Refusal, Stale
from rushlight.game.creatures.lairs import at_peace
from rushlight.game.creatures.manners import manner_in
from rushlight.game.improvising.aims import name_of, targets, ways
from rushlight.game.improvising.hiding_places import stumbles_on_the_spot, uncover
from rushlight.game.improvising.ideas import MEANT
from rushlight.game.improvising.oddments import carried_in, keep, prop_in, to_be_had, use_up
from rushlight.game.improvising.rulings import (
    best_ruling,
    description,
    is_peopled,
    leave_mark,
    spoken,
    stock_ruling,
    wording,
)
from rushlight.game.improvising.stunts import DRAWER, ablest, give_up
from rushlight.game.improvising.tricks import Trick
from rushlight.game.improvising.venture import Terms, free_to_act
from rushlight.game.table.chat import Attempt
from rushlight.world.stunts import StockAnswer, Stunt

LONGEST_IDEA = 200
UNSAID = "something unexpected"
EVERY_PHASE: tuple[Phase, ...] = ("town", "exploring", "unseen", "noticed", "fight")
HOPES_IN_SIGHT = 3
OTHER_HOPES = "Hope for something else"


def idea_of(at: Situation) -> Idea | None:
    """The seat's, until the moment passes."""
    idea = at.group.ideas.get(at.seat)
    return idea if idea and idea.moment == at.group.moment and idea.who in at.group.members else None


def drop_idea(scene: Scene) -> None:
    scene.change_group(ideas={seat: idea for seat, idea in scene.group.ideas.items() if seat != scene.seat})


def gm_rules(at: Situation) -> bool:
    return at.has_gm and at.state.screen.reins


class Improvise(Command, tag="improvise"):
    """Say what a character tries. It costs nothing: the referee rules or gives terms, or a GM is asked."""

    phases: ClassVar[tuple[Phase, ...]] = EVERY_PHASE

    who: str = ""  # or else whoever is best at it
    words: str = ""

    @classmethod
    def candidates(cls, at: Situation) -> Iterator[Self]:
        return iter([cls()] if at.once(free_to_act) else [])

    @classmethod
    def likely(cls, at: Situation) -> Iterator[Self]:
        return iter(())

    @property
    def said(self) -> str:
        return " ".join(tidy(self.words).split()) or UNSAID

    def doer(self, at: Situation, hope: Stunt | None = None) -> str:
        """Whoever is best at it, unless it is done to them. Without a `hope`, its phrases choose one."""
        if self.who:
            return self.who
        if not (self.words or hope):  # as in every view
            return next((figure.id for figure in ablest(at, None)), "")
        said = wording(at, self.words[:LONGEST_IDEA])
        timely = (each for each in at.content.hopes.values() if at.phase in each.when)
        hope = hope or max(timely, key=lambda each: said.fit(each.words), default=None)
        able = ablest(at, task_for(at, hope, said.text) if hope else None)
        return min(able, key=lambda figure: said.shared_with(figure.name)).id if able else ""

    def objection(self, at: Situation) -> Refusal | None:
        if refusal := unfit(self.words.strip() or UNSAID, LONGEST_IDEA):
            return refusal
        who = self.doer(at)
        if gm_rules(at):
            return Attempt(who, self.said).objection(at)
        free = any(figure.id == who for figure in at.once(free_to_act))
        return None if free else Stale("No such character of yours can act just now.")

    def offer(self, at: Situation) -> Offer:
        doers = {"": "Whoever is best"} | {figure.id: figure.name for figure in at.once(free_to_act)}
        blanks = (Blank("who", "Who", doers), Blank("words", "Anything else, in your own words"))
        detail = "the GM rules on it" if gm_rules(at) else "the referee gives you terms before any roll"
        place = TYPED if gm_rules(at) else "Try something" if at.phase == "town" else DRAWER
        return Offer(
            "Try something else", self, "stunt", detail, rule="improvising", blanks=blanks, place=place
        )

    def apply(self, scene: Scene) -> None:
        who = self.doer(scene)
        if gm_rules(scene):
            Attempt(who, self.said).apply(scene)
            return
        if ruling_on(scene, who, self.said):
            Flourish(who, self.said).apply(scene)
            return
        scene.change_group(ideas={**scene.group.ideas, scene.seat: Idea(who, self.said, scene.group.moment)})
        scene.tell("idea", who=scene[who].name, rule="improvising")


def task_for(at: Situation, hope: Stunt, words: str) -> str | None:
    """A hope that is only offered when asked for knows its own task, though a blow may be dealt from afar."""
    said = wording(at, words)
    task = said.task or ("perform" if "@speech" in said.all and hope.task == "dodge" else None)
    if task in ("search", "disarm", "pick") and not hope.feat:  # to look like a porter is not to search
        return hope.task
    broad = hope.task and (hope.unasked or not hope.words)
    yields = (broad and hope.task != "search") or (hope.task, task) == ("wrestle", "throw")
    return task if task and yields else hope.task


def ruling_on(at: Situation, who: str, words: str) -> StockAnswer | None:
    """Unless a hope fits the words as well."""
    fit, ruling = best_ruling(wording(at, words), at.phase)
    rivals = Hope.for_idea(at, who, words) if ruling and not ruling.final else ()
    return None if rivals and rivals[0].fit(at) >= fit else ruling


def all_mindless(at: Situation) -> bool:
    lair = at.group.encounter.lair if at.group.encounter else None
    return all(manner_in(at, lair, foe.kind).mind == "mindless" for foe in at.conscious("foes"))


def wants_company(at: Situation, hope: Stunt) -> bool:
    effect = hope.success.effect
    sways = bool(effect and effect.grants.get("talk", 0) > 0)
    social = hope.task == "talk" or (sways and hope.task != "craft")  # a disguise can be made in private
    if at.group.encounter:
        return social and all_mindless(at)
    return (
        at.phase == "exploring" and social and not (at_peace(at) or is_peopled(at.content, description(at)))
    )


def ways_named(at: Situation, words: str) -> list[int]:
    """Those that the words fit best: by name, by bearing, or by a known room beyond."""
    fits = {}
    for way, beyond in at.exits(at.group.room).items():
        known = at.adventure.rooms[beyond].name if beyond in at.site.known.seen else ""
        fits[way] = wording(at, words).shared_with(f"{name_of(at, None, None, way)} {known}")
    return [way for way, shared in fits.items() if shared and shared == max(fits.values())]


class Hope(Trick, tag="hope"):
    """Go ahead with an idea, on the terms that were shown."""

    phases: ClassVar[tuple[Phase, ...]] = EVERY_PHASE
    kind: ClassVar[str] = "hope"

    hope: str
    words: str

    @property
    def key(self) -> str:
        return self.hope

    def row(self, at: Situation) -> Stunt | None:
        return at.content.hopes.get(self.hope)

    @property
    def about(self) -> str:
        return self.words

    @classmethod
    def candidates(cls, at: Situation) -> list[Self]:
        return cls.for_idea(at, idea.who, idea.words) if at.group.ideas and (idea := idea_of(at)) else []

    @classmethod
    def for_idea(cls, at: Situation, who: str, words: str) -> list[Self]:
        """The hope that the words suggest comes first."""
        said = wording(at, words)
        asked = (
            hope
            for hope, stunt in at.content.hopes.items()
            if at.phase in stunt.when and (stunt.unasked or said.fit(stunt.words) >= MEANT)
        )
        found = filter(None, (cls.aimed(at, who, hope, words) for hope in asked))
        return sorted(found, key=lambda command: (-command.fit(at), -command.aptness(at)))

    @classmethod
    def aimed(cls, at: Situation, who: str, hope: str, words: str) -> Self | None:
        """At whatever the words name, if it can be tried at all."""
        figure, aim = at[who], at.content.hopes[hope].aim
        named = ways_named(at, words) if aim else []
        each = (
            cls(who, hope, words, target=target, way=way)
            for target in targets(at, aim, figure)
            for way in ways(at, aim)
            if way is None or way in named or not named
        )
        possible = (command for command in each if not command.hindrance(at, figure))
        return max(possible, key=lambda command: command.aptness(at), default=None)

    def fit(self, at: Situation) -> float:
        return wording(at, self.words).fit(at.content.hopes[self.hope].words)

    def aptness(self, at: Situation) -> int:
        """How many words of its target's name the idea has."""
        aim = at.content.hopes[self.hope].aim
        return wording(at, self.words).shared_with(name_of(at, aim, self.target, self.way))

    def thing(self, at: Situation) -> str:
        stunt, said = at.content.hopes[self.hope], wording(at, self.words)
        if stunt.feat == "keeps":
            return to_be_had(at, said, made=stunt.task == "craft")
        if stunt.gear:
            held = carried_in(at, at[self.who], self.words)
            return held[1].name if held else ""
        return f"the {said.thing}" if said.thing else "it"

    def hindrance(self, at: Situation, figure: Figure) -> Refusal | None:
        refusal = unfit(self.words, LONGEST_IDEA) or super().hindrance(at, figure)
        if not refusal and wants_company(at, at.content.hopes[self.hope]):
            return Stale("There is nobody here to win over.")
        return refusal or (None if self.thing(at) else Stale("Nothing of that kind is to be had here."))

    def terms(self, at: Situation) -> Terms:
        terms, stunt = self.usual_terms(at, self.thing(at)), at.content.hopes[self.hope]
        prop = prop_in(at, at[self.who], self.words)
        means = ((f"using {prop.name}", 1),) if prop and not prop.endless else ()
        success, source = terms.success, f"{at[self.who].name}'s trick"
        if success.effect and success.effect.kind == "boon":
            source = self.hope.replace("_", " ")
            if success.on == "doer" and at.phase != "fight" and "@together" in wording(at, self.words).all:
                success = replace(success, on="party")
            elif success.on == "doer" and at.phase == "exploring" and (wearer := self.fitted_to(at)):
                success, terms = replace(success, on="target"), replace(terms, target=wearer)
        cost = f"uses up {self.thing(at)}" if stunt.gear == "spent" else ""
        task = task_for(at, stunt, self.words)
        return replace(terms, task=task, steps=terms.steps + means, success=success, source=source, cost=cost)

    def fitted_to(self, at: Situation) -> str | None:
        """The companion in "stuffs books down Wren's shirt"."""
        owners = re.findall(r"(\w+)['\u2019]s\b", self.words.casefold())
        return next((f.id for f in at.conscious("party") if f.name.casefold() in owners), None)

    def follow(self, scene: Scene, worked: bool) -> None:
        stunt = scene.content.hopes[self.hope]
        if stunt.gear in ("spent", "dropped") and (held := carried_in(scene, scene[self.who], self.words)):
            give_up(scene, *held, dropped=stunt.gear == "dropped")
        if worked and stunt.feat == "keeps":
            keep(scene, scene[self.who], self.thing(scene), made=stunt.task == "craft")
        if worked and stunt.leaves:
            leave_mark(scene, self.who, self.words)

    def offer(self, at: Situation) -> Offer:
        terms = self.terms(at)
        reasons = ", ".join(
            [f"{terms.difficulty} {terms.task}", *(why for why, steps in terms.steps if steps)]
        )
        reasons = "; ".join(filter(None, [reasons if terms.task else "no roll", terms.cost]))
        place = IN_SIGHT if self.hope in at.once(hopes_in_sight) or not idea_of(at) else OTHER_HOPES
        label = f"“{self.words}”: {terms.label[0].lower()}{terms.label[1:]}"
        return self.as_offer(at, replace(terms, label=label, cost=reasons), "stunt", place=place)

    def apply(self, scene: Scene) -> None:
        drop_idea(scene)
        if self.target and scene.content.hopes[self.hope].feat == "captures":
            scene.mark(scene[self.target], WANTED)  # at once, since a companion may fell them first
        super().apply(scene)

    def begin(self, scene: Scene) -> None:
        super().begin(scene)
        scene.tell("attempts", who=scene[self.who].name, text=" ".join(self.words.split()))


def meant(at: Situation, hopes: list[Hope]) -> list[Hope]:
    """Those that the words suggest about as well as any."""
    return [hope for hope in hopes if hope.fit(at) >= max(MEANT, hopes[0].fit(at) - 1)]


def hopes_in_sight(at: Situation) -> list[str]:
    """With no creatures to work on, words that suggest none are only story."""
    hopes = at.once(Hope.candidates)
    return [hope.hope for hope in meant(at, hopes) or (hopes if at.group.encounter else [])][:HOPES_IN_SIGHT]


class Flourish(Deed, tag="flourish"):
    """An idea from which nothing is hoped: it happens, and is only written down."""

    phases: ClassVar[tuple[Phase, ...]] = EVERY_PHASE

    words: str = ""  # or else those of the seat's idea

    @classmethod
    def candidates(cls, at: Situation) -> list[Self]:
        return [cls(idea.who)] if at.group.ideas and (idea := idea_of(at)) else []

    def said(self, at: Situation) -> str:
        idea = idea_of(at)
        return " ".join(tidy(self.words).split()) or (idea.words if idea and idea.who == self.who else "")

    def lasts(self, at: Situation) -> bool:
        """So does a deed that the referee has no word for, if it is done to something in the room."""
        if ruling := ruling_on(at, self.who, self.said(at)):
            return ruling.result == "lasts" and at.phase != "town"
        return at.phase == "exploring" and wording(at, self.said(at)).all >= {"@here", "@object"}

    def objection(self, at: Situation) -> Refusal | None:
        if self.words and gm_rules(at):
            return Stale("The GM rules on that.")
        unsaid = None if self.said(at) else Stale("Say what first.")
        return super().objection(at) or unsaid or unfit(self.words or UNSAID, LONGEST_IDEA)

    def offer(self, at: Situation) -> Offer:
        detail = "no roll and no time: " + (
            "the room will show it" if self.lasts(at) else "it goes in the journal"
        )
        label = f"“{self.said(at)}”: just do it" if self.words else "Just do it, for the story"
        return Offer(label, self, "stunt", detail, rule="improvising", place=IN_SIGHT)

    def apply(self, scene: Scene) -> None:
        words = self.said(scene)
        scene.tell("flourish", who=scene[self.who].name, text=words)
        if stumbles_on_the_spot(scene, words):
            uncover(scene, self.who)
            drop_idea(scene)
            return
        if ruling := ruling_on(scene, self.who, words) or stock_ruling(scene):
            scene.tell("outcome", text=spoken(scene, ruling, self.who, words), clue=False)
        if self.lasts(scene):
            leave_mark(scene, self.who, words)
        if ruling and ruling.leaves:
            use_up(scene, wording(scene, words).thing, ruling.leaves)
        drop_idea(scene)
