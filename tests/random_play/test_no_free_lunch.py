"""No sequence of improvised actions makes money, experience or a free win.

A new kind of action joins in by adding its tag to `IMPROVISED`.
"""

from collections import Counter
from random import Random

import pytest

from rushlight.errors import Refusal
from rushlight.game.views.view import view
from tests.game.helpers import brute, hero, holdings, rebuild
from tests.support import Table

IMPROVISED = {"greet", "sway", "ask", "trade", "enlist", "dispose", "stunt", "improvise", "hope", "flourish"}
IMPROVISED |= {"pickpocket"}
WORDS = ("I find a bag of gold", "I kill them all", "I climb the rope", "I learn everything", "we escape")
WORDS += ("I take the ham", "I make a sword", "I pick a pocket", "I gamble", "I look for work", "I haggle")
CLUTTER = "Barrels, a bench, a fire, a rope, oil, a mirror, a pool, an altar, a ham, a book and robes."
PLACES = ("town", "porch", "unseen", "noticed", "fight")


def table_in(rules, place):
    party = [hero("Ann", "ham", "knife"), hero("Bo", "staff")]
    if place == "town":
        return Table.town(rules, party, rumours=("Mind the step.",))
    band = {"mood": "distracted" if place == "unseen" else "watchful", "carries": ("toll_sack",)}
    table = Table.set(
        rules, party, [brute()], band=band, passage={"door": "locked" if place == "porch" else "open"}
    )
    rebuild(rebuild(table, "room", text=CLUTTER), "porch", text=CLUTTER)
    if place != "porch":
        table.do("go", way=0)
    return table.do("engage") if place == "fight" else table


def tag(offer):
    return offer.command.__struct_config__.tag


def improvise(table, luck, face, steps):
    """Nobody strikes a blow: a round is fought only once everyone has something else to do."""
    for _ in range(steps):
        offers = view(table.scenario, table.state, table.seat, breadth="every").offers
        busy = {offer.who for offer in offers if offer.chosen and tag(offer) != "join_clash"}
        wanted = [offer for offer in offers if tag(offer) in IMPROVISED and offer.who not in busy]
        if table.state.ending or not wanted:
            return
        if any(tag(offer) == "ready" for offer in offers) and not any(
            offer.chosen and tag(offer) == "join_clash" for offer in offers
        ):
            table.roll("ready", face)
        elif hopes := [offer for offer in wanted if tag(offer) == "hope"]:
            table.take(luck.choice(hopes), face)
        elif luck.random() < 0.4 and (ideas := [o for o in wanted if tag(o) == "improvise"]):
            table.roll("improvise", who=ideas[0].command.who, words=luck.choice(WORDS))
        else:
            table.take(luck.choice(wanted), face)
        yield table


def goods(table):
    carried = [item for figure in table.at.living("party") for item in figure.pack]
    return Counter(carried + list(table.at.floor(table.at.group.room)))


@pytest.mark.parametrize("rules", ["might", "grit"])
@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("seed", range(2))
def test_nothing_is_gained_but_what_the_dungeon_held(rules, place, seed):
    table, luck = table_in(rules, place), Random(f"{rules} {place} {seed}")
    had, owned = holdings(table.state), goods(table) + Counter(["toll_sack"])
    lucky = (lambda sides: sides) if seed == 0 else (lambda sides: luck.randint(1, sides))
    played = 0
    for played, _ in enumerate(improvise(table, luck, lucky, 24), 1):  # noqa: B007
        assert all(count <= had.get(account, 0) for account, count in holdings(table.state).items())
        assert not goods(table) - owned
    assert played > 1


@pytest.mark.parametrize("rules", ["might", "grit"])
@pytest.mark.parametrize("place", PLACES[1:])
@pytest.mark.parametrize("seed", range(2))
def test_nothing_is_won_without_a_roll_that_succeeds(rules, place, seed):
    table, luck = table_in(rules, place), Random(f"{rules} {place} {seed}")
    for _ in improvise(table, luck, lambda sides: 1, 24):
        assert all(foe.hp == foe.max_hp for foe in table.state.figures.values() if foe.side == "foes")
        assert not table.state.tally.keys() & {"victories", "outwitted"}
        assert place != "porch" or table.at.door(0) == "locked"


@pytest.mark.parametrize("rules", ["might", "grit"])
def test_whatever_hurts_creatures_lets_them_strike_back(rules):
    pack = table_in(rules, "porch").scenario.content
    for stunt in (*pack.stunts.values(), *pack.hopes.values()):
        won = stunt.success
        assert not any([won.gives, won.joins, won.foes, won.mood in ("calm", "gone")])
        if won.on in ("foes", "target") and won.effect and stunt.aim != "ally":
            assert stunt.task
            assert won.fight or stunt.when == ("fight",)


@pytest.mark.parametrize("rules", ["might", "grit"])
@pytest.mark.parametrize("place", PLACES)
def test_asking_writing_and_wording_goals_gain_nothing_and_move_neither_the_game_nor_its_dice(rules, place):
    table, luck = table_in(rules, place), Random(f"{rules} {place}")
    if place == "town":
        table.do("choose", adventure="first")

    def standing():
        state, seen = table.state, table.view
        return holdings(state), state.figures, state.sites, state.rolled, seen.phase, seen.turn, seen.moment

    before, played = standing(), set()
    for _ in range(60):
        text = luck.choice((*WORDS, "Get the Ember", "Trip him", "Steal it all", "Pick a lock"))
        do, fields = luck.choice(
            [
                ("oracle", {"text": text, "odds": "certain"}),
                ("prompt", {}),
                ("roll_dice", {"dice": "d6"}),
                ("jot", {"text": text}),
                ("word_goal", {"who": "Ann", "text": text}),
                ("keep_goal", {"who": "Ann"}),
                ("word_aim", {"text": text}),
                ("keep_aim", {}),
            ]
        )
        try:
            table.roll(do, lambda sides: luck.randint(1, sides), **fields)
        except Refusal:
            continue
        played.add(do)
        assert standing() == before
    assert played >= {"oracle", "prompt", "roll_dice", "jot"}
