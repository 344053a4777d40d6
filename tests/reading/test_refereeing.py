"""Each kind of idea gets its own kind of ruling, in the reading itself."""

import numpy as np
import pytest
from msgspec.structs import replace

from rushlight.game.improvising.hopes import Flourish, Hope, Improvise
from rushlight.reading.examples import examples, kinds_by_key
from rushlight.reading.refereeing import read_at
from rushlight.reading.words import data, entries
from rushlight.world.features import Feature
from rushlight.world.outcomes import Outcome
from tests.game.helpers import brute, hero, rebuild
from tests.game.improvising.test_anything_else import with_gm
from tests.game.improvising.test_particulars import either, first_hope, porch, town
from tests.support import Table


def said(table, text):
    return read_at(table.at, table.view, text)


def fight(rules):
    table = Table.set(rules, [hero(), hero("Bo")], [brute()], band={"mood": "watchful"})
    return table.do("go", way=0).do("engage")


@either
@pytest.mark.parametrize(
    ("words", "hope"),
    [
        ("I jam a bucket over his head", "hindrance"),
        ("I aim for the knee", "lamed"),
        ("I knock Brute out with my pommel", "capture"),
        ("I spit at him", "goaded"),
        ("I pull Bo out of the way", "shelter"),
        ("I throw mud to distract them", "confusion"),
    ],
)
def test_the_verb_and_what_it_is_done_to_choose_the_hope(rules, words, hope):
    assert first_hope(fight(rules), words).command.hope == hope


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("I pull the lever", "no lever"),
        ("I tie a rope to the statue", "Nobody has any rope"),
        ("I teleport home", "takes magic"),
        ("I draw my pistol", "invented"),
    ],
)
def test_what_cannot_be_is_answered_with_the_reason_and_no_chance(words, reason):
    reading = said(porch(), words)
    assert reason in reading.answer
    assert not any(isinstance(offer.command, Hope | Flourish) for offer in reading.offers)


def test_what_is_to_be_made_is_not_missed():
    assert first_hope(porch(), "I make a rope").command.hope == "contrivance"


@either
def test_a_mark_needs_no_roll_and_stays_in_the_room(rules):
    table = porch(rules)
    reading = said(table, "Ann chalks an arrow on the wall")
    assert (reading.sure, reading.offers[0].chance) == (False, None)
    assert "Ann chalks an arrow on the wall" in table.take(reading.offers[0], lambda sides: 1).view.room.text


def test_terms_are_shown_at_once_with_a_way_to_other_hopes():
    offers = said(porch(), "I hum a hymn").offers
    assert (offers[0].command.hope, "If not" in offers[0].detail) == ("courage", True)
    assert isinstance(offers[-1].command, Improvise)


def test_a_gm_is_not_forestalled():
    assert isinstance(said(with_gm(porch()), "I hum a hymn").offers[0].command, Improvise)


def test_a_ruling_does_not_show_what_the_next_room_holds():
    table = rebuild(porch(), "room", text="A lever.")
    assert said(table, "I pull the lever") == said(porch(), "I pull the lever")


@either
def test_one_who_is_wanted_alive_becomes_a_prisoner(rules):
    table = fight(rules)
    table.alter("Brute", hp=1).take(first_hope(table, "I take Brute alive"), lambda sides: sides)
    if table.view.phase == "fight":
        table.roll("ready", lambda sides: sides)
    assert [(each.name, each.stance) for each in table.view.parleys] == [("Brute", "captive")]
    assert table.told("kept_alive")


def led():
    table = fight("grit").alter("Brute", hp=1)
    table.take(first_hope(table, "I take Brute alive"), lambda sides: sides)
    return table.take(table.offers("dispose", fate="lead")[0], lambda sides: sides).roll("go", way=0)


def test_a_prisoner_who_is_led_is_let_go_at_the_way_out():
    table = led().roll("go_home")
    assert (table.told("disposed")[0].facts["fate"], table.at.site.prisoners) == ("release", ())


class Likened:
    """Stands for the language model, and finds a line like the examples of just these hopes."""

    def __init__(self, near, *hopes):
        self.found = np.zeros(len(examples()))
        self.found[[kind for hope in hopes for kind in kinds_by_key()[f"hope/{hope}"]]] = near

    def nearness(self, text):
        return self.found

    verdict = nearness

    def likeness(self, text, others):
        return [0] * len(others)


def hopes_for(table, text, meaning=None):
    offers = read_at(table.at, table.view, text, meaning=meaning).offers
    return [getattr(offer.command, "hope", None) for offer in offers]


def test_every_hope_has_examples_or_stands_for_some_that_have():
    hopes, broad = porch().at.content.hopes.keys(), data("offers")["broad"]
    assert {key.partition("/")[0] for key in data("ideas")} | broad.keys() == hopes | {"story"}
    assert {id for narrow in broad.values() for id, _ in entries(narrow)} <= hopes


@pytest.mark.parametrize(("near", "hope"), [(0.8, "bulwark"), (0.05, None)])
def test_a_hope_is_found_by_meaning_where_no_phrase_fits(near, hope):
    assert hopes_for(porch(), "Ann girds", Likened(near, "bulwark"))[0] == hope


@either
def test_a_broad_hope_leads_when_the_words_fit_several_narrow_ones_alike(rules):
    assert hopes_for(fight(rules), "Ann zibbles", Likened(0.8, "gloom"))[0] == "gloom"
    first, *rest = hopes_for(fight(rules), "Ann zibbles", Likened(0.8, "gloom", "lull", "shaken"))
    assert first == "upset"
    assert not {*rest} & {"gloom", "lull", "shaken"}  # they would gain just the same


@pytest.mark.parametrize(
    ("words", "hope"), [("I keep him at bay with a chair", "barrier"), ("I croon a cradle song", "lull")]
)
def test_the_examples_find_a_hope_without_the_model(words, hope):
    assert hopes_for(fight("grit"), words)[0] == hope


def test_a_game_has_its_own_hopes_and_an_authors_needs_no_examples():
    table = porch()
    hopes = table.at.content.hopes
    hopes = {"augury": replace(hopes["probing"], words=("augur",))}
    table.scenario = replace(table.scenario, content=replace(table.scenario.content, hopes=hopes))
    assert hopes_for(table, "I augur")[0] == "augury"
    assert hopes_for(table, "I hum a hymn")[0] is None


def test_a_hope_that_is_worn_out_is_not_silently_swapped_for_another():
    table = porch()
    table.take(said(table, "I hum a hymn").offers[0], lambda sides: 1)
    assert said(table, "I hum a hymn").answer == "No more is to be had that way here."


def test_what_is_not_known_comes_with_a_way_to_learn():
    reading = said(
        rebuild(porch(), "porch", text="A statue stands here. Moss is everywhere."), "who broke the statue?"
    )
    assert reading.answer == "The party knows only this: A statue stands here."
    assert [offer.command.hope for offer in reading.offers] == ["fact", "discovery"]


def test_what_stunts_know_of_a_thing_answers_a_question_about_it():
    table = rebuild(porch(), "porch", text="Straw lies round an anvil.")
    assert said(table, "is the straw flammable?").answer.startswith("Yes")
    assert not said(table, "is the anvil flammable?").answer.startswith("Yes")


def test_an_authors_offer_is_not_played_unasked_for_another_thing():
    table = rebuild(porch(), "porch", text="A rat.", features=(Feature("Throw the ham", Outcome("Gone.")),))
    assert (said(table, "throw the ham").sure, said(table, "throw the rat").sure) == (True, False)


def test_foes_who_are_unhurt_are_still_counted():
    table = Table.set("grit", [hero()], [brute()], band={"mood": "watchful"}).do("go", way=0)
    assert "Brute" in said(table, "how many brutes are left?").answer


def test_a_deed_that_is_proposed_for_a_character_is_shown_and_not_played():
    reading = said(porch(), "could Ann search the room?")
    assert (reading.offers[0].intent, reading.sure, reading.answer) == ("search", False, None)


def test_goodwill_is_not_won_in_an_empty_room():
    assert not any(
        getattr(o.command, "hope", "") == "good_turn" for o in said(porch(), "I lend a hand").offers
    )


def test_what_is_chalked_is_not_taken_to_be_there():
    table = porch()
    table.take(said(table, "Ann chalks a note about a lever").offers[0], lambda sides: 1)
    assert "lever" in table.view.room.text
    assert "no lever" in said(table, "I pull the lever").answer


@pytest.mark.parametrize(("gives", "left"), [((), False), (("psalter",), True)])
def test_a_feature_goes_with_the_thing_that_is_broken_unless_something_is_to_be_had_from_it(gives, left):
    table = rebuild(
        porch(), "porch", text="A jar.", features=(Feature("Sniff the jar", Outcome("Ah.", gives=gives)),)
    )
    assert table.offers("try")
    table.do("improvise", who="Ann", words="Ann rips the jar")
    assert bool(table.offers("try")) == left


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("Ann buys more arrows", "not counted"),
        ("can we borrow a boat?", "lent"),
        ("we need a ladder", "any ladder"),
    ],
)
def test_a_town_says_what_it_cannot_supply(words, reason):
    reading = said(town(), words)
    assert (reason in reading.answer, reading.sure) == (True, False)


def test_two_questions_get_two_answers():
    table = porch()
    answer = said(table, "who is hurt and how much money do we have?").answer
    assert "Nobody is hurt" in answer
    assert said(table, "how much money do we have?").answer in answer
