"""Offers that a live game can fit to a line more closely than the view lists them."""

from msgspec.structs import replace

from rushlight.engine.commands import Offer
from rushlight.engine.situation import Situation
from rushlight.engine.text.words import head_noun
from rushlight.game.explore.features import Try
from rushlight.game.explore.loot import Take, TakeAll, in_sight
from rushlight.game.improvising.hopes import Flourish, Hope, gm_rules
from rushlight.game.improvising.oddments import prop_in
from rushlight.game.improvising.rulings import wording
from rushlight.game.improvising.stunts import ablest
from rushlight.game.talk.approaches import worth_showing
from rushlight.game.talk.swaying import Sway
from rushlight.reading.cues import tag_of
from rushlight.reading.fallbacks import ANYTHING
from rushlight.reading.improvised import asks_for
from rushlight.reading.line import TypedLine

HOPES = {"search": "discovery", "listen": "glimpse"}  # by which any character can do what the ablest would
BLOWS = ("attack", "join_clash")
KEPT_BACK = ("* hide|conceal", "* not show")


def done_by(at: Situation, line: TypedLine, offer: Offer) -> Offer:
    """A view lists one doer for what anybody could take or try. The line may name another, rightly or not."""
    command = offer.command
    if not isinstance(command, Take | TakeAll | Try):
        return offer
    others = line.here.companions(line.whole.mentions)
    passed_on = others and asks_for(line, "give|hand|pass|tell|watch|send @ally")
    if not (who := others[0] if passed_on else line.actor):
        return offer
    if isinstance(command, TakeAll) and len(things := in_sight(at)) == 1:
        command = Take(who, things[0], moment=command.moment)
    own = replace(command, who=who)
    return replace(offer, command=own) if own.objection(at) else own.offer(at)


def with_thing_shown(at: Situation, line: TypedLine, offer: Offer) -> Offer:
    """Talk goes better with something to show for it."""
    sway = offer.command
    if not isinstance(sway, Sway) or sway.gift or sway.objection(at) or asks_for(line, *KEPT_BACK):
        return offer
    named = (name for name in worth_showing(at, sway.audience(at)) if head_noun(name) in line.whole.runs)
    return next((replace(sway, showing=name).offer(at) for name in named), offer)


def own_attempt(at: Situation, line: TypedLine, offer: Offer) -> Offer | None:
    """In place of the party's search or listening: by the one who is named, or in one particular spot."""
    hope, words = HOPES.get(tag_of(offer), ""), " ".join(line.text.split())
    if hope not in at.content.hopes or gm_rules(at) or not (able := ablest(at, tag_of(offer))):
        return None
    another = line.actor and not offer.detail.startswith(at[line.actor].name)
    if not (another or (hope == "discovery" and names_a_spot(at, words))):
        return None
    attempt = Hope(line.actor or able[0].id, hope, words, way=offer.way, moment=offer.command.moment)
    return None if attempt.objection(at) else attempt.offer(at)


def names_a_spot(at: Situation, words: str) -> bool:
    said = wording(at, words)
    return "@here" in said.all and not said.shared_with(f"{at.room.name} room")


def with_features(at: Situation, line: TypedLine, offers: list[Offer]) -> list[Offer]:
    """A deed at the scenery that seems to gain nothing may be the author's, in quite other words."""
    if not (offers and isinstance(offers[0].command, Flourish) and "@here" in wording(at, line.text).all):
        return offers
    tries = (done_by(at, line, offer) for offer in line.here.view.offers if tag_of(offer) == "try")
    features = (offer for offer in tries if not offer.command.objection(at))
    shown = [offer for offer in offers if tag_of(offer) != ANYTHING]
    return [*shown, *(offer for offer in features if offer not in shown), *offers[len(shown) :]]


def with_plain_blow(at: Situation, line: TypedLine, offers: list[Offer]) -> list[Offer]:
    """Flair should cost nothing. A weapon goes first, unless the idea is to hurt with something else."""
    idea = offers[0].command if offers and at.phase == "fight" else None
    if not (isinstance(idea, Hope) and idea.hope in ("harm", "lamed", "shove")):
        return offers
    blows = [o for o in line.here.view.offers if tag_of(o) in BLOWS and o.who == idea.who]
    blow = min(blows, key=lambda offer: offer.target not in (idea.target, None), default=None)
    if blow is None or any(tag_of(offer) in BLOWS for offer in offers[:2]):
        return offers
    place = int(idea.hope != "harm" or prop_in(at, at[idea.who], idea.words) is not None)
    return [*offers[:place], replace(blow, chosen=0), *offers[place:]]
