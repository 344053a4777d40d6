"""Questions, and the lies that may answer them."""

from collections.abc import Iterable, Iterator
from typing import Self

from rushlight.dice import Throw
from rushlight.engine.commands import Offer
from rushlight.engine.parleys import Lie
from rushlight.engine.scene import Scene
from rushlight.engine.seats import REFEREE
from rushlight.engine.situation import Situation
from rushlight.errors import Illegal, Refusal, Stale
from rushlight.game.creatures.manners import next_line
from rushlight.game.explore.doors import reveal
from rushlight.game.improvising.venture import Terms
from rushlight.game.talk.address import Address, reputation
from rushlight.game.talk.answers import Answer, Informant, Topic
from rushlight.game.talk.approaches import circumstances
from rushlight.game.talk.audience import Audience, change_parley, mark_tried, speak
from rushlight.world.articles import definite
from rushlight.world.campaigns.campaign import ROAD, TOWN

# Each is offered whether or not there is anything to tell, since the offer would tell it.
TOPICS: dict[Topic, tuple[str, str]] = {
    "prize": ("", "where is it, where is the prize, which way, directions, quest"),
    "villain": (
        "who is in charge",
        "boss, master, leader, chief, villain, weakness, afraid of, scared of, fears, dreads",
    ),
    "nearby": (
        "what is next door",
        "ahead, beyond, behind door, next room, nearby, how many guards, who else is here",
    ),
    "key": ("keys", "where is the key, locked door, lock"),
    "trap": ("traps", "trap, dangers, hazards, is it safe"),
    "secret": ("secret doors", "hidden door, secret passage, back way, short cut, another way"),
    "treasure": ("hidden treasure", "loot, valuables, stash, hoard, riches"),
}
ASKING_WORDS = "ask, question, interrogate, quiz, enquire, tell us"
WORTH_ASKING: tuple[Topic, ...] = ("secret", "villain")  # to a policy, which cannot read the answers


def subject(at: Situation, topic: Topic) -> str:
    prize = at.adventure.quest.fetch
    return TOPICS[topic][0] or (definite(at.item(prize).name) if prize else "what you came for")


def lies_in_six(audience: Audience) -> int:
    if audience.parley.obliged or audience.regard >= 2:
        return 0
    return 2 * (audience.manner.temper == "sly") + audience.hostile + (audience.regard < 0)


class Ask(Address, tag="ask"):
    topic: Topic

    @classmethod
    def options(cls, at: Situation, who: str, audience: Audience) -> Iterator[Self]:
        return (cls(who, audience.id, topic) for topic in TOPICS if audience.thinks)

    @classmethod
    def likely(cls, at: Situation) -> Iterable[Self]:
        return cls.candidates(at) if at.site.prisoners else ()

    def obstacle(self, at: Situation, audience: Audience) -> Refusal | None:
        if not audience.thinks:
            return Illegal("A beast has no answers.")
        if at.group.site in (TOWN, ROAD):
            return Illegal("That is a question for those who live in a dungeon.")
        return Stale("They have answered that.") if self.topic in audience.parley.tried else None

    def terms(self, at: Situation) -> Terms:
        audience = self.audience(at)
        steps = (
            reputation(audience) + circumstances(at, audience) + (("obliged", 1),) * audience.parley.obliged
        )
        label = f"Ask {audience.name} about {subject(at, self.topic)}"
        return Terms(label, "talk", "difficult" if audience.hostile else "challenging", steps=steps)

    def offer(self, at: Situation) -> Offer:
        audience = self.audience(at)
        gain = "they answer, and may lie" if lies_in_six(audience) else "they answer truly"
        urge = 2 * (audience.stance == "captive" and self.topic in WORTH_ASKING)
        return self.describe(
            at, gain, words=f"{ASKING_WORDS}, {TOPICS[self.topic][1]}", urge=urge, place="Ask about"
        )

    def succeed(self, scene: Scene, audience: Audience) -> None:
        """The die for a lie is always rolled, and a GM always told, so that neither gives one away."""
        mark_tried(scene, audience, self.topic)
        tempted = scene.roll_unseen(Throw("", 6)).total <= lies_in_six(audience)
        if (answer := Informant(scene, audience).answer(self.topic)) is None:
            speak(scene, audience, "shrug")
            return
        candour = audience.parley.candour
        lying = bool(answer.lie) and (candour == "lie" if candour else tempted)
        text, opening = answer.lie if lying else answer.text, next_line(scene, audience.manner, "tell")
        scene.tell(
            "told", who=audience.name, opening=opening, text=text, topic=self.topic, room=scene.room.name
        )
        change_parley(scene, audience, last_words=f"{opening} {text}")
        if scene.has_gm:
            scene.tell_only([REFEREE], "candour", lying=lying, truth=answer.text, rule="talk")
        if lying:
            lie = Lie(audience.name, text, answer.decoy, answer.needs_search)
            scene.change_site(lies=(*scene.site.lies, lie))
        else:
            profit_by(scene, answer)


def profit_by(scene: Scene, answer: Answer) -> None:
    if answer.trap is not None:
        scene.learn(traps=answer.trap)
    if answer.secret is not None:
        reveal(scene, answer.secret)
    for lore in answer.lore:
        scene.learn(lore=lore)


def find_out_lies(scene: Scene) -> None:
    known = scene.site.known
    for lie in scene.site.lies:
        if lie.room in (known.searched if lie.needs_search else known.seen):
            scene.change_site(lies=tuple(other for other in scene.site.lies if other != lie))
            scene.tell("lie_found", who=lie.who, text=lie.text, rule="talk")
