"""Winning creatures over. Each approach can be tried once, and it takes several to outlast their resolve."""

import re
from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from rushlight.engine.commands import IN_SIGHT, Command, Offer
from rushlight.engine.outlook import OUTLOOKS
from rushlight.engine.scene import Scene
from rushlight.engine.situation import Situation
from rushlight.engine.state import Phase
from rushlight.errors import Illegal, Refusal, Stale
from rushlight.game.campaign.news import this_town
from rushlight.game.creatures.feuds import rough_chance
from rushlight.game.explore.outcomes import befall
from rushlight.game.improvising.venture import Terms, Venture
from rushlight.game.talk.address import DRAWER, GONE, Address, come_to_blows
from rushlight.game.talk.approaches import APPROACHES, SHOWN, How, dread_of, leverage, losing, worth_showing
from rushlight.game.talk.audience import Audience, audiences, change_parley, mark_tried, speak
from rushlight.game.talk.memory import remember
from rushlight.game.talk.payment import Payment, belongings, hand_over, in_silver, payment_for, pleases
from rushlight.rules import rules_of
from rushlight.world.outcomes import Difficulty, Outcome

TRIED = Stale("They have heard that one.")
CAPTIVE_BRIBE = 3  # in silver


def bribe_for(audience: Audience) -> int:
    """In silver: half a piece for each of their hit points, and more for those with more resolve."""
    return sum([figure.max_hp for figure in audience.band]) * audience.resolve // 4 or CAPTIVE_BRIBE


def gifts_for(at: Situation, audience: Audience) -> list[str]:
    """For each of their wants, the cheapest thing that meets it."""
    things = {id: at.item(id) for id in at.once(belongings)}
    fitting = ([id for id, item in things.items() if pleases(item, want)] for want in audience.manner.wants)
    return list(dict.fromkeys(min(ids, key=lambda id: in_silver(things[id])) for ids in fitting if ids))


def open_approaches(at: Situation, audience: Audience) -> list[tuple[How, str | None]]:
    """Each with its gift, if it needs one."""
    found: list[tuple[How, str | None]] = [("persuade", None), ("threaten", None), ("deceive", None)]
    if audience.thinks and payment_for(at, bribe_for(audience)):
        found.append(("bribe", None))
    found += [("gift", item) for item in gifts_for(at, audience)]
    if audience.thinks and dread_of(audience.kind) in at.site.known.lore:
        found.append(("dread", None))
    return [approach for approach in found if approach[0] not in audience.parley.tried]


def all_open_approaches(at: Situation) -> dict[str, list[tuple[How, str | None]]]:
    return {id: open_approaches(at, audience) for id, audience in at.once(audiences).items()}


def prospect(chances: list[float], needed: int, patience: int) -> float:
    """Of winning in the end, by trying each of these in turn."""
    if needed <= 0 or patience <= 0 or needed > len(chances):
        return needed <= 0
    chance, *rest = chances
    return chance * prospect(rest, needed - 1, patience) + (1 - chance) * prospect(rest, needed, patience - 1)


def usual_chances(at: Situation) -> dict[tuple[str, How], float]:
    """The best talker's, by audience and approach. Nobody counts on a long shot."""
    sways = Sway.candidates(at)
    return {(s.to, s.how): throw.chance for s in sways if (throw := Venture.throw(s, at, s.terms(at)))}


def concession(audience: Audience, how: How) -> tuple[Outcome, str]:
    """What they do once they are won over, and the same in words."""
    forced = how in ("threaten", "dread")
    if forced and audience.stance == "fighting" and audience.thinks:
        return Outcome("", foes="yield"), "they yield"
    if forced or (how == "deceive" and not audience.thinks):
        return Outcome("", mood="gone"), "they clear off"
    return Outcome("", mood="calm"), "they leave you in peace" if audience.hostile else "they stay at peace"


def win_over(scene: Scene, audience: Audience, how: How) -> None:
    assert audience.lair is not None
    outcome, _ = concession(audience, how)
    speak(scene, audience, "agree" if outcome.mood == "calm" else "cowed")
    scene.tell("won_over", who=audience.name, how=outcome.foes or outcome.mood, rule="talk")
    if any(scene[foe].death for foe in scene.site.lairs[audience.lair].foes) and not outcome.foes:
        remember(scene, audience.manner.people, "bloodied")
    else:
        remember(scene, audience.manner.people, APPROACHES[how].treatment)
    if audience.keeps:
        hoard = tuple(item for item in scene.site.lairs[audience.lair].hoard if item not in audience.keeps)
        scene.change_lair(audience.lair, hoard=hoard)
        scene.drop(*audience.keeps)
        scene.tell("gave_up", who=audience.name, items=[scene.item(item).name for item in audience.keeps])
    befall(scene, outcome, scene.conscious("party")[0])


class Sway(Address, tag="sway"):
    how: How
    gift: str | None = None
    showing: str = ""  # the name of a thing that is carried, and backs up the words

    @classmethod
    def options(cls, at: Situation, who: str, audience: Audience) -> Iterator[Self]:
        return (cls(who, audience.id, how, gift) for how, gift in at.once(all_open_approaches)[audience.id])

    @classmethod
    def likely(cls, at: Situation) -> Iterable[Self]:
        """In a fight, a policy talks only when things look bad."""
        if at.phase != "fight":
            return cls.candidates(at) if at.phase == "noticed" else ()
        if not losing(at):
            return ()
        declared = any(rules_of(at).improvising.declared(at, figure.id) for figure in at.mine)
        facing = at.conscious("party") and at.conscious("foes")
        return cls.candidates(at) if declared or (facing and rough_chance(at) < OUTLOOKS["even"]) else ()

    def obstacle(self, at: Situation, audience: Audience) -> Refusal | None:
        if not audience.at_odds and (audience.parley.obliged or not audience.thinks):
            return Stale("There is nothing more to be won from them.")
        if self.how in audience.parley.tried:
            return TRIED
        if self.showing and self.showing not in worth_showing(at, audience):
            return Illegal("You have no such thing to show them.")
        possible = (self.how, self.gift) in at.once(all_open_approaches)[self.to]
        return None if possible else Illegal("You have nothing of that kind that would move them.")

    def provokes(self, audience: Audience) -> bool:
        insulted = audience.stance == "peace" and (audience.at_odds or self.how == "threaten")
        return insulted or super().provokes(audience)

    def payment(self, at: Situation, audience: Audience) -> Payment | None:
        if self.how == "bribe":
            return payment_for(at, bribe_for(audience))
        return Payment(item=self.gift) if self.gift else None

    def still_needed(self, audience: Audience) -> int:
        """If this works. A meal counts twice with a beast."""
        return audience.resolve - audience.parley.won - (2 if self.gift and not audience.thinks else 1)

    def terms(self, at: Situation) -> Terms:
        audience, approach = self.audience(at), APPROACHES[self.how]
        label = approach.label if audience.thinks else approach.for_beasts
        label = label.format(audience.name, gift=self.gift and at.item(self.gift).name)
        difficulty: Difficulty = "difficult" if audience.at_odds else "challenging"
        shown = ((f"showing {self.showing}", 1),) * bool(self.showing)
        return Terms(label, "talk", difficulty, steps=leverage(at, audience, self.how) + shown)

    def offer(self, at: Situation) -> Offer:
        audience, approach = self.audience(at), APPROACHES[self.how]
        needed, payment = self.still_needed(audience), self.payment(at, audience)
        if not audience.at_odds:
            gain = "they answer truly, and more readily"
        elif needed > 0:
            gain = f"they waver, and it will take {needed} more"
        else:
            gain = concession(audience, self.how)[1] + ", and give up what you need" * bool(audience.keeps)
        paid = f"costs {payment.named(at)} either way" if payment else ""
        cost = "; ".join(filter(None, [paid, self.showing and f"showing {self.showing}"]))
        under_way = audience.stance == "facing" and audience.parley.last_words
        words = approach.words if audience.thinks else approach.beast_words
        if self.how == "dread":  # which the party has been told, and may put in its own way
            words = ", ".join([words, *re.findall(r"\b\w{5,}", audience.manner.dread)])
        offer = self.describe(at, gain, cost, words=words, place=IN_SIGHT if under_way else DRAWER)
        if not audience.at_odds:
            return offer
        others = (p for (to, how), p in at.once(usual_chances).items() if to == self.to and how != self.how)
        throw = Venture.throw(self, at, self.terms(at))
        chance, rest = throw.chance if throw else 0, sorted(others, reverse=True)
        if_won = prospect(rest, needed, audience.patience)
        if_lost = prospect(rest, audience.resolve - audience.parley.won, audience.patience - 1)
        return replace(offer, worth=chance * if_won + (1 - chance) * if_lost)

    def begin(self, scene: Scene) -> None:
        audience = self.audience(scene)
        mark_tried(scene, audience, self.how)
        if self.showing:
            mark_tried(scene, audience, SHOWN)
        if payment := self.payment(scene, audience):
            hand_over(scene, payment, audience.name)

    def succeed(self, scene: Scene, audience: Audience) -> None:
        if not audience.at_odds:
            paid = self.how in ("bribe", "gift")
            change_parley(scene, audience, obliged=True)
            speak(scene, audience, "thanks" if paid else "waver")
            if paid or self.how == "threaten":
                remember(scene, audience.manner.people, APPROACHES[self.how].treatment)
        elif (needed := self.still_needed(audience)) > 0:
            change_parley(scene, audience, won=audience.resolve - needed)
            speak(scene, audience, "waver")
        else:
            win_over(scene, audience, self.how)


class Betray(Command, tag="betray"):
    phases: ClassVar[tuple[Phase, ...]] = ("town", "exploring")
    for_party: ClassVar[bool] = True

    to: str
    lethal: bool = True

    @classmethod
    def candidates(cls, at: Situation) -> Iterator[Self]:
        return (cls(to, lethal) for to in at.once(audiences) for lethal in (True, False))

    @classmethod
    def likely(cls, at: Situation) -> Iterable[Self]:
        return ()

    def objection(self, at: Situation) -> Refusal | None:
        if not self.lethal and at.phase != "town":
            return Illegal("Only in town can you count on a fight being kept to fists.")
        audience = at.once(audiences).get(self.to)
        return None if audience and audience.stance == "peace" else GONE

    def offer(self, at: Situation) -> Offer:
        label, detail = (
            f"Turn on {at.once(audiences)[self.to].name}",
            "a fight begins, and their kind will not forget",
        )
        words = "attack, fight, kill, strike, stab, betray, break the peace" + ", punch" * (
            at.phase != "town"
        )
        if not self.lethal:
            label, detail = f"Start a brawl with {at.once(audiences)[self.to].name}", "nobody will die"
            words = "punch, kick, slap, thump, brawl, fists"
        detail += "; there will be a fine to pay" * (at.phase == "town" and not this_town(at).wild)
        return Offer(
            label,
            self,
            "betray",
            detail,
            rule="talk",
            target=self.to,
            place=DRAWER,
            words=words,
            confirm=True,
        )

    def apply(self, scene: Scene) -> None:
        audience = audiences(scene)[self.to]
        remember(scene, audience.manner.people, "betrayed" if self.lethal else "bullied")
        speak(scene, audience, "attack")
        come_to_blows(scene, audience, "open", self.lethal)
