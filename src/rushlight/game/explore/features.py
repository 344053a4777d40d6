"""The particular things that an adventure lets the party try."""

from collections.abc import Iterator
from typing import ClassVar, Self

from rushlight.dice import Throw
from rushlight.engine.commands import Command, Intent, Offer
from rushlight.engine.figures.sight import is_blind
from rushlight.engine.scene import Scene
from rushlight.engine.situation import Situation
from rushlight.engine.state import Figure, Phase
from rushlight.engine.text.words import head_noun, stems_of
from rushlight.errors import Illegal, Refusal
from rushlight.game.explore.outcomes import befall
from rushlight.game.explore.tasks import attempt, best_at
from rushlight.rules import rules_of
from rushlight.world.features import Feature

RUINS = ("broken", "smashed", "wrecked", "burnt", "eaten", "spilt")  # of the ways that a thing can be left


class Try(Command, tag="try"):
    phases: ClassVar[tuple[Phase, ...]] = ("town", "exploring", "unseen", "noticed")

    feature: int
    who: str = ""  # or else whoever is best at it

    @classmethod
    def candidates(cls, at: Situation) -> Iterator[Self]:
        return map(cls, range(len(at.room.features)))

    def token(self, at: Situation) -> str:
        return f"{at.group.room}/{at.room.features[self.feature].one_of or self.feature}"

    def tried(self, at: Situation) -> bool:
        return self.token(at) in at.site.known.tried

    def objection(self, at: Situation) -> Refusal | None:
        """One answer for every cause, since the cause may be a secret."""
        met = at.group.encounter
        if self.who and all(figure.id != self.who for figure in at.mine):
            return Illegal("Only a conscious character of yours can try it.")
        if 0 <= self.feature < len(at.room.features) and not (met and at.lair.strangers):
            feature = at.room.features[self.feature]
            if (
                (at.phase if met else "exploring") in feature.when
                and (met or not is_blind(at))
                and not (self.tried(at) or is_ruined(at, feature))
                and at.conscious("party")
                and (feature.knowing is None or feature.knowing in at.site.known.lore)
                and (feature.spends is None or at.bearer(feature.spends))
            ):
                return None
        return Illegal("There is no such thing to try here.")

    def offer(self, at: Situation) -> Offer:
        feature = at.room.features[self.feature]
        doer, throw = attempt_at(at, feature, self.who)
        effect = feature.success.effect
        intent: Intent = "heal" if effect and effect.kind == "heal" else "try"
        cost = f"uses up {at.item(feature.spends).name}" if feature.spends else ""
        words = ", ".join(feature.words)
        if throw is None:
            return Offer(feature.label, self, intent, cost, who=self.who or None, words=words)
        detail = "; ".join(filter(None, [doer.name, "" if feature.retry else "one try", cost]))
        return Offer(feature.label, self, intent, detail, throw.chance, rules_of(at).cites.check, words=words)

    def apply(self, scene: Scene) -> None:
        feature = scene.room.features[self.feature]
        doer, throw = attempt_at(scene, feature, self.who)
        if throw is None:
            scene.tell("chose", deed=feature.label)
        worked = throw is None or attempt(scene, throw, "tried", deed=feature.label)
        if worked or not feature.retry:
            scene.learn(tried=self.token(scene))
        if feature.spends and (bearer := scene.bearer(feature.spends)):
            scene.spend(bearer, feature.spends)
        if outcome := feature.success if worked else feature.failure:
            befall(scene, outcome, doer)
        if scene.phase != "fight" and not scene.result:
            scene.take_turn()


def is_ruined(at: Situation, feature: Feature) -> bool:
    """Whether the party has destroyed a thing that its label names. What a quest may hang on survives."""
    changes, gain = at.site.changed.get(at.group.room), feature.success
    if not changes or gain.gives or gain.opens or gain.reveals or gain.teaches:
        return False
    ruins = (noun for name, how in changes.items() if how in RUINS for noun in head_noun(name))
    return not set(stems_of(feature.label)).isdisjoint(ruins)


def attempt_at(at: Situation, feature: Feature, who: str) -> tuple[Figure, Throw | None]:
    if who:
        check = rules_of(at).check
        return at[who], check(at, at[who], feature.task, feature.difficulty) if feature.task else None
    return (
        best_at(at, feature.task, feature.difficulty)
        if feature.task
        else ((at.mine or at.conscious("party"))[0], None)
    )
