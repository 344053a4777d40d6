import re

import pytest
from playwright.sync_api import expect

from rushlight.rules import RULESETS
from tests.browser.helpers import SIZES, each_size
from tests.browser.roleplay.peaceable import Peaceable, bloodless_route
from tests.reading.typist import Brawler, typed_game


def say(player, line):
    player.page.keyboard.insert_text(line)
    player.page.keyboard.press("Enter")
    player.pause()


def begin(player, rules, seed="1"):
    player.start(rules, seed)
    player.page.keyboard.press("/")
    return player.page.locator("#reading")


def type_out(player, rules, seed, typist):
    reading = begin(player, rules, seed)
    for line, number in typist.lines:
        if number:
            say(player, line)
            expect(reading.get_by_role("listitem").nth(number - 1)).to_be_visible()
        player.play(say, player, str(number or line))


@pytest.mark.parametrize(("rules", "size"), list(zip(RULESETS, SIZES, strict=True)))
def test_the_starter_is_won_by_typing_alone(player, rules):
    seed, _ = bloodless_route(rules)
    type_out(player, rules, seed, typed_game(rules, seed, Peaceable)[1])
    expect(player.page.get_by_role("heading", name="The quest is done")).to_be_visible()


@pytest.mark.parametrize(("rules", "size"), list(zip(RULESETS, SIZES, strict=True)))
@pytest.mark.halved
def test_a_fight_is_fought_by_typing_alone(player, rules):
    _, typist = typed_game(rules, "1", Brawler, 7)
    assert "keep fighting" in dict(typist.lines)
    assert all(typist.understood)
    type_out(player, rules, "1", typist)


@each_size
def test_an_idea_is_given_terms_and_tried_by_typing(player):
    reading = begin(player, "grit")
    player.play(say, player, "n")
    say(player, "Brann shoves the barrels over")
    expect(reading.get_by_role("listitem").first).to_contain_text(re.compile("Topple.*Brann.*%", re.DOTALL))
    player.screenshot("typed-stunt")
    say(player, "Wren recites a limerick")
    expect(reading.get_by_role("listitem").first).to_contain_text("limerick")
    reading.get_by_text("Not what you meant?").click()
    expect(reading.locator("#other-terms").get_by_role("button", name="A distraction")).to_contain_text("%")
    player.screenshot("typed-idea")
    player.page.keyboard.press("/")
    player.play(say, player, "yes")
    expect(player.page.locator("#journal")).to_contain_text("recites a limerick")


@each_size
def test_a_question_is_answered_and_giving_up_is_only_offered(player):
    reading = begin(player, "might")
    say(player, "what's written over the arch?")
    expect(reading).to_contain_text("WE KEEP OFF THE DARK")
    player.screenshot("typed-question")
    player.play(say, player, "Wren takes the lead")
    player.play(say, player, "no wait, undo that")
    expect(player.page.locator("#journal .undone")).to_have_count(1)
    position = player.position
    say(player, "let's call it a day")
    expect(reading.get_by_role("listitem").first).to_contain_text("Give up and go home")
    say(player, "no")
    expect(reading).to_be_empty()
    assert player.position == position
    player.play(say, player, "/roll 2d6")
    expect(player.page.locator("#journal")).to_contain_text("2d6")
    expect(player.page.get_by_label("What you do, or ask")).to_have_value("")
