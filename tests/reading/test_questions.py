"""A question is put to whoever it is for, and always leaves a way to find out."""

import pytest
from msgspec.structs import replace

from rushlight.game.views.cards import thing
from rushlight.reading.alternatives import alternatives
from rushlight.reading.cues import tag_of
from rushlight.reading.refereeing import read_at
from tests.game.helpers import hero, rebuild
from tests.game.improvising.test_particulars import either, porch, town
from tests.game.talk.helpers import meeting, say
from tests.reading.test_refereeing import said
from tests.support import Table


@either
@pytest.mark.parametrize(
    ("line", "topic"),
    [
        ("Who's your boss, then?", "villain"),
        ("Lout, are there traps ahead?", "trap"),
        ("Where is the key, mister?", "key"),
        ("Ann asks him what their chief is afraid of", "villain"),
    ],
)
def test_a_question_to_a_creature_is_asked_and_not_answered(rules, line, topic):
    reading = said(meeting(rules), line)
    assert (reading.offers[0].command.topic, reading.answer) == (topic, None)


def test_someone_who_is_only_described_can_be_asked():
    table = rebuild(porch(), "porch", text="Madame Zed sits here, an old woman in a shawl.")
    assert said(table, "Madame, what did you see?").offers[0].command.hope == "drawing_out"


def test_what_was_said_is_told_again_though_the_name_is_near_another_word():
    table, past = porch(), ["the barker said: “Mind the mirrors.”", "the lout said: “Go away.”"]
    reading = read_at(table.at, table.view, "remind me what the barker said", past.copy)
    assert reading.answer == "The barker said: “Mind the mirrors.”"


@pytest.mark.parametrize(
    ("table", "line", "answer"),
    [
        (porch, "Is the fisherman here anywhere?", "no fisherman here"),
        (porch, "Right. The dust is thick. Where are we?", "You are in"),
        (lambda: porch("might"), "does casting cost anything?", "Casting:"),
        (lambda: say(meeting("grit"), "sway", how="persuade"), "how close are we?", "and you have 1"),
        (town, "what do I get for the sword?", "Sell a sword"),
    ],
)
def test_the_answer_is_to_the_question(table, line, answer):
    assert answer in said(table(), line).answer


def test_memory_comes_before_the_oracle():
    first, second, _ = said(porch(), "Does Ann remember any old stories?").offers
    assert (first.command.hope, tag_of(second)) == ("fact", "oracle")


@either
def test_even_a_whole_answer_leaves_other_ways_to_find_out(rules):
    table, line = meeting(rules), "how many of them are there?"
    reading = said(table, line)
    assert (reading.offers, "There is only" in reading.answer) == ((), True)
    assert {"ask", "hope", "prompt"} <= {*map(tag_of, alternatives(table.at, table.view, line, reading))}


def test_a_scout_is_told_who_was_left_behind():
    table = Table.set("grit", [hero(), hero("Bo")]).roll("scout", way=0, who="Bo")
    assert "Not with you: Ann" in said(table, "where are the others?").answer


def test_a_recipe_that_makes_its_own_scroll_can_be_described():
    scenario = porch("might").scenario
    stock = scenario.content
    scroll, item = next((id, item) for id, item in stock.items.items() if item.teaches in stock.recipes)
    recipes = {**stock.recipes, item.teaches: replace(stock.recipes[item.teaches], makes=(scroll,))}
    described = thing(replace(scenario, content=replace(stock, recipes=recipes)), scroll, 1)
    assert f"lets a brewer make {item.name}" in described.text
