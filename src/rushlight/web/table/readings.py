"""The box in which a player says what they do, and the same for the API."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel, ConfigDict, Field

from rushlight.errors import Malformed
from rushlight.game.loop.step import situation
from rushlight.game.views.view import View, view
from rushlight.reading.alternatives import alternatives
from rushlight.reading.memory import KINDS, remembered
from rushlight.reading.reader import LONGEST_LINE
from rushlight.reading.refereeing import OTHER_TERMS, read_at
from rushlight.reading.shortlist import Reading
from rushlight.store.saves.game import Game
from rushlight.web.api import Bearer, as_json
from rushlight.web.context import AppContext, Context
from rushlight.web.menu import Choice
from rushlight.web.rendering import page
from rushlight.web.seats import Seat
from rushlight.web.table.slash_commands import chat_in

router = APIRouter()


class Typed(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: Annotated[str, Field(max_length=LONGEST_LINE)]


def reading_of(context: AppContext, game: Game, seen: View, text: str) -> Reading:
    def recall() -> list[str]:
        return remembered(
            entry.event for entry in context.games.journal.not_undone(game.id, seen.seat, KINDS)
        )

    at = situation(game.scenario, game.state, seen.seat)
    return read_at(at, seen, text, recall, context.language_model.meaning)


@router.post("/api/games/{game_id}/readings")
def post_reading(game_id: str, typed: Typed, bearer: Bearer, context: Context) -> Response:
    """The `offers` that a line may mean, whether the first is `sure`, or an `answer`. It changes nothing."""
    game, seat = context.games.load_for(game_id, bearer.credentials)
    return as_json(reading_of(context, game, view(game.scenario, game.state, seat), typed.text))


@router.post("/games/{game_id}/readings", include_in_schema=False)
def show_reading(
    game_id: str,
    seat: Seat,
    context: Context,
    text: Annotated[str, Form()] = "",
    moment: Annotated[int, Form()] = 0,
) -> Response:
    """`moment` is the one that the page showed. A line that was typed for another is never played unasked."""
    game = context.games.load(game_id)
    seen, chat = view(game.scenario, game.state, seat), chat_in(text)
    if chat is None and len(text) > LONGEST_LINE:
        raise Malformed(f"That is {len(text):,} characters long, and the most is {LONGEST_LINE}.")
    reading = Reading() if chat is not None else reading_of(context, game, seen, text)
    at, meaning = situation(game.scenario, game.state, seat), context.language_model.meaning
    others = [] if chat is not None else alternatives(at, seen, text, reading, meaning)
    offers = [offer for offer in reading.offers if not (others and offer.label == OTHER_TERMS)]
    return page(
        "table/reading.html",
        game_id=game_id,
        view=seen,
        text=text,
        chat=chat,
        answer=reading.answer,
        sure=reading.sure and moment == seen.moment,
        choices=[Choice(offer, f"read-{n}", "", first=False) for n, offer in enumerate(offers, 1)],
        others=[Choice(offer, f"hope-{n}", "", first=False) for n, offer in enumerate(others, 1)],
    )
