"""Why a deed is not on offer, by the live rules. Unlike `obstacles`, it leaves other offers standing."""

from functools import cache

from msgspec import convert

from rushlight.engine.situation import Situation
from rushlight.game.improvising.hopes import EVERY_PHASE, all_mindless
from rushlight.game.loop.registry import commands
from rushlight.game.party.casting import CastAtLeisure
from rushlight.game.talk.audience import audiences
from rushlight.reading import belongings
from rushlight.reading.cues import keys_of, tag_of
from rushlight.reading.improvised import VERB, asks_for, wording
from rushlight.reading.line import TypedLine
from rushlight.reading.words import data, entries, stems
from rushlight.rules import rules_of
from rushlight.world.values import Data

COPIED_ONLY = "Under these rules a spell is not cast from its scroll. One with wizardry can copy it in town."


class Row(Data):
    """`refusals.toml` explains the keys."""

    words: str
    offers: str
    advice: str
    when: tuple[str, ...] = EVERY_PHASE
    audience: bool = False


@cache
def rows() -> list[Row]:
    return convert([*data("refusals").values()], list[Row])


def refusal(at: Situation, line: TypedLine) -> str:
    """Empty if the line asks for nothing that is refused."""
    return uncast(at, line) or by_its_row(at, line) or unheard(at, line)


def by_its_row(at: Situation, line: TypedLine) -> str:
    for row in rows():
        if at.phase not in row.when or wording(line).fit(row.words.split(",")) < VERB:
            continue
        keys = {key for key, _ in entries(row.offers)}
        offered = any(keys.intersection(keys_of(offer)) for offer in line.here.view.offers)
        minds = (audience.manner.mind != "mindless" for audience in at.once(audiences).values())
        if offered or (row.audience and not any(minds)):
            continue
        kinds = (kind for kind in commands(at.scenario.rules, at.phase) if kind.__struct_config__.tag in keys)
        objections = (command.objection(at) for kind in kinds for command in kind.candidates(at))
        return row.advice.format(objection=next(filter(None, objections), "")).strip()
    return ""


def unheard(at: Situation, line: TypedLine) -> str:
    """Words are wasted on the mindless, and on those who have had enough of them."""
    listeners = at.once(audiences).values() if at.group.encounter else ()
    if not (
        listeners and (line.addressed or asks_for(line, "persuade|convince|reason|bluff|threaten|bribe"))
    ):
        return ""
    if all_mindless(at):
        return "There is no mind there for words to work on, though a trick might still fool them."
    return "They have stopped listening." * all(audience.patience <= 0 for audience in listeners)


def uncast(at: Situation, line: TypedLine) -> str:
    """Of a spell that the line names, and that one of the seat's characters has."""
    if not asks_for(line, "cast|read|use"):
        return ""
    casts = " ".join(offer.label for offer in line.here.view.offers if tag_of(offer) in belongings.CASTS)
    magic = rules_of(at).magic
    held = belongings.named(line, (thing for thing in line.here.gear if thing.kind == "scroll"))
    scrolls = [at.item(thing.id).teaches for thing in held]
    for id, spell in at.content.spells.items():
        if spell.name in casts or not (stems(spell.name) in line.whole.runs or id in scrolls):
            continue
        for figure in sorted(at.mine, key=lambda figure: figure.id != line.actor):
            if id in magic.castable(at, figure):
                at_leisure = CastAtLeisure(figure.id, id, figure.id if spell.aimed else None)
                if at.phase == "noticed" and not spell.for_fights:
                    return f"They are too close for {spell.name} to be cast, unless a fight begins."
                reason = magic.hindrance(at, figure, id) if at.phase == "fight" else at_leisure.objection(at)
                return str(reason or "")
            if id in figure.cast:
                return f"{figure.name} has cast {spell.name} already, and needs sleep to have it again."
            if any(at.item(item).teaches == id for item in figure.pack):
                return COPIED_ONLY
    return ""
