"""A plain deed is offered however it is put, or else the player is told what stands in its way."""

import pytest
from msgspec.structs import replace

from rushlight.engine.commands import Offer, Share
from rushlight.reading.alternatives import alternatives
from rushlight.reading.cues import tag_of
from rushlight.reading.reader import read
from rushlight.rules.might.combat.sharing import ShareDamage
from rushlight.world.content import Item
from rushlight.world.features import Feature
from rushlight.world.outcomes import Outcome
from tests.game.helpers import PASS, brute, hero, rebuild
from tests.game.improvising.test_particulars import either, town
from tests.game.talk.helpers import meeting
from tests.reading.test_refereeing import fight, said
from tests.support import Table


def pair(rules="grit", **porch):
    table = Table.set(rules, [hero("Ann", "green_potion", wits=2), hero("Bo", might=4)], [brute()])
    return rebuild(table, "porch", **porch)


def first(table, text):
    return said(table, text).offers[0]


@either
@pytest.mark.parametrize("line", ["Bo hooks the lens down with his boot", "Bo takes the lens"])
def test_whoever_is_named_takes_the_thing(rules, line):
    assert first(pair(rules, loot=("lens",)), line).label.startswith("Bo takes")


def test_two_things_are_taken_at_once():
    table = pair(loot=("lens", "crowbar"))
    assert first(table, "scoop up the lens and the crowbar too").label == "Take everything"


@either
@pytest.mark.parametrize("line", ["Ann cradles Bo and pours a potion into him", "Ann wakes Bo with a potion"])
def test_a_potion_is_given_however_tenderly(rules, line):
    assert first(pair(rules).alter("Bo", hp=0), line).label == "Give Bo a green potion"


@either
def test_dragging_the_fallen_clear_is_simply_done(rules):
    assert tag_of(first(pair(rules).alter("Bo", hp=0), "Ann drags Bo behind the door")) == "flourish"


@either
def test_whoever_is_named_searches_and_the_party_still_can(rules):
    offers = said(pair(rules), "Bo searches the room").offers
    assert [(tag_of(offer), offer.detail[:2]) for offer in offers] == [("hope", "Bo"), ("search", "An")]


@either
def test_a_blow_with_flair_can_be_a_plain_blow(rules):
    offers = said(fight(rules), "Ann bounces off the wall and crushes Brute").offers
    assert {"attack", "join_clash"} & {tag_of(offer) for offer in offers[:2]}


@either
@pytest.mark.parametrize(
    ("change", "line", "reason"),
    [
        (lambda t: t.alter("Bo", hp=0).alter("Ann", pack=()), "Bo dances", "Bo is down"),
        (lambda t: t.roll("search"), "we search again, properly", "has been searched"),
        (lambda t: t, "Ann puts on her mail shirt", "wearing a mail shirt already"),
        (lambda t: t.alter("Ann", pack=()), "Bo gulps a potion", "Nobody is carrying a potion"),
        (lambda t: t.do("go", way=0), "Ann gives Bo a potion", "A potion must wait"),
    ],
)
def test_a_deed_that_cannot_be_done_is_not_swapped_for_another(rules, change, line, reason):
    reading = said(change(pair(rules)), line)
    assert reason in reading.answer
    assert not reading.offers


@pytest.mark.parametrize("line", ["Ann whistles as she does for her gun dogs", "Ann rifles the porch"])
def test_a_word_with_two_meanings_is_no_anachronism(line):
    assert said(pair(), line).offers


@pytest.mark.rule("M3")
@pytest.mark.parametrize(
    ("line", "shares"),
    [
        ("Ann takes one and the others share the rest", [1, 3, 2]),
        ("Ann takes the brunt, and Cy the rest", [4, 0, 2]),
        ("Ann takes two and the men two each", [2, 2, 2]),
    ],
)
def test_what_is_left_of_the_damage_falls_evenly(line, shares):
    party = [hero(name, might=1) for name in ("Ann", "Bo", "Cy")]
    foe = replace(brute(), numbers={"might": {"hp": 30, "might": 9}})
    table = Table.fight("might", party, [foe]).roll("ready")
    split = first(table, line).command.shares
    assert [split.get(table[name].id, 0) for name in ("Ann", "Bo", "Cy")] == shares


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Ann tastes the potion to tell what it does", "heals 4"),
        ("which sword is better?", "A short sword"),
        ("how many potions have we got?", "Ann has a green potion"),
        ("how many tokens have we got left?", "Nobody has any tokens"),
        ("did we leave anything behind?", "the Porch"),
        ("is Bo still breathing?", "Bo has 0 of 6 hp"),
        ("what can we smell?", "It stinks of eels"),
    ],
)
def test_what_the_party_knows_of_its_things_needs_no_roll(question, answer):
    table = pair(loot=("short_sword",), text="A porch. It stinks of eels.").alter("Bo", hp=0)
    assert answer in said(table, question).answer


def test_what_is_not_for_sale_is_said_so():
    assert said(town(), "is there any lamp oil for sale?").answer == "No shop here sells lamp oil."


def test_a_feature_answers_to_its_authors_words_and_is_always_one_press_away():
    striker = Feature("Try your strength", Outcome("Ding."), words=("swing the mallet",))
    table = pair(features=(striker,))
    assert first(table, "Ann swings the mallet").label == striker.label
    line = "Ann zibbles the frandles"
    others = alternatives(table.at, table.view, line, reading := said(table, line))
    assert striker.label in [offer.label for offer in (*reading.offers, *others)]


@either
def test_a_question_about_tracks_learns_what_made_them(rules):
    table = pair(rules, hidden=("lens",))
    table.do("hope", PASS, who="Ann", hope="fact", words="what animal left these prints?")
    assert "expect Brute" in table.told("worked_out")[0].facts["text"]


@either
def test_a_peek_through_an_open_way_tells_what_is_beyond(rules):
    table = Table.set(rules, [hero()], [brute()], band={"sign": "snoring"})
    table.take(first(table, "I toss a torch into the passage to see what is there"), lambda sides: sides)
    assert table.told("heard")[0].facts["sign"] == "snoring"


@either
def test_whoever_is_named_takes_everything(rules):
    table = pair(rules, loot=("lens", "crowbar"))
    table.take(first(table, "Bo takes everything"), max)
    assert {"lens", "crowbar"} <= {*table["Bo"].pack}


def test_whoever_is_named_tries_the_feature_at_their_own_chance():
    riddle = Feature("Solve the riddle", Outcome("Solved."), task="puzzle")
    table = pair(features=(riddle,))
    best, own = table.offers("try")[0], first(table, "Bo solves the riddle")
    assert (best.chance, own.chance) == pytest.approx((5 / 6, 3 / 6))  # a 4, and Ann has two of wits
    assert table.take(own, lambda sides: 1).told("tried")[0].facts["who"] == "Bo"


@either
def test_one_who_goes_alone_is_scouting(rules):
    offer = first(pair(rules), "Bo creeps through the doorway on his own")
    assert (tag_of(offer), offer.command.who) == ("scout", pair(rules)["Bo"].id)


@either
def test_to_swing_one_foe_into_another_is_not_played_unasked(rules):
    table = Table.fight(rules, [hero()], [brute(), replace(brute(), name="Thug")])
    assert not said(table, "Ann grabs Brute and swings him into Thug").sure


@either
def test_a_preparation_makes_every_check_a_step_easier_for_everyone(rules):
    table = pair(rules)
    before = table.offers("search")[0].chance
    table.take(first(table, "Bo steadies the ladder to make it easier"), lambda sides: sides)
    assert [[boon.grants for boon in table[name].boons] for name in ("Ann", "Bo")] == [[(("checks", 1),)]] * 2
    assert table.offers("search")[0].chance > before


def test_armour_that_is_made_for_a_companion_goes_on_the_companion():
    table = pair(text="Books lie about.")
    table.take(first(table, "Ann stuffs books down Bo's shirt as armour"), lambda sides: sides)
    assert (len(table["Ann"].boons), len(table["Bo"].boons)) == (0, 1)


@either
def test_a_fact_is_about_the_thing_that_was_named(rules):
    table = rebuild(pair(rules), "room", loot=("lens",))
    table.take(first(table, "Ann tries to recall where the lens is kept"), lambda sides: sides)
    assert table.told("worked_out")[0].facts["text"].startswith("Look for a reading lens in")


@pytest.mark.parametrize(
    ("line", "shares"),
    [
        ("Ann takes it all", {"Ann": 6}),
        ("Bo jumps in front of the others", {"Bo": 6}),
        ("spread it evenly, but keep Cy out of it", {"Ann": 3, "Bo": 3}),
        ("Ann soaks two, Bo and Cy two each", {"Ann": 2, "Bo": 2, "Cy": 2}),
        ("split it between Bo and Cy", {"Bo": 3, "Cy": 3}),
    ],
)
@pytest.mark.rule("M13")
def test_damage_is_shared_as_the_words_say(line, shares):
    table = Table.fight("might", [hero(), hero("Bo"), hero("Cy")], [brute()])
    offer = Offer("Share", ShareDamage({"Ann": 6}), "split", shares=(Share("Ann", "Ann", 6, ()),))
    offer = replace(offer, shares=(*offer.shares, Share("Bo", "Bo", 0, ()), Share("Cy", "Cy", 0, ())))
    assert read(replace(table.view, offers=(offer,)), line).offers[0].command.shares == shares


@either
def test_a_thing_that_is_shown_makes_one_approach_a_step_easier(rules):
    table = meeting(rules, None, "psalter")
    plain, shown = table.offers("sway", how="deceive")[0], first(table, "Ann lies to him about the psalter")
    assert (shown.command.showing, shown.chance > plain.chance) == (table.at.item("psalter").name, True)
    table.take(shown, lambda sides: sides)
    assert first(table, "Ann threatens him with the psalter").command.showing == ""


def test_odds_and_ends_can_be_begged_in_town_but_not_what_the_shops_sell():
    table = town()
    table.take(first(table, "Ann begs a sack of flour"), lambda sides: sides)
    assert table["Ann"].oddments == ("the sack",)
    assert "scrounging" not in [getattr(o.command, "hope", "") for o in said(table, "Ann begs a bow").offers]


@either
@pytest.mark.parametrize("line", ["Bo takes the lens from Ann", "let Bo carry the lens"])
def test_what_is_taken_from_a_companion_is_given_by_them(rules, line):
    table = Table.set(rules, [hero("Ann", "lens"), hero("Bo")], [brute()])
    assert "lens" in table.take(first(table, line), max)["Bo"].pack


@pytest.mark.parametrize("line", ["Ann hands the lens to Bo", "give Bo the lens"])
def test_what_is_handed_up_from_the_floor_goes_to_the_receiver(line):
    assert first(pair(loot=("lens",)), line).label.startswith("Bo takes")


def test_nobody_else_acts_in_place_of_another_players_character():
    table = pair(features=(Feature("Pull the lever", Outcome("Clunk.")),)).alter("Bo", seat="seat-2")
    reading = said(table, "Bo pulls the lever")
    assert (reading.sure, "try" in map(tag_of, reading.offers)) == (False, False)
    assert "character of yours" in reading.answer


def test_a_thing_that_is_kept_back_is_not_shown():
    line = "persuade him to let us pass, but don't show the psalter"
    assert first(meeting("grit", None, "psalter"), line).command.showing == ""


def test_a_weapon_that_is_in_hand_is_not_swapped_for_another():
    assert "in hand already" in said(pair(), "Ann switches to the sword").answer
    assert "a sword (in hand)" in said(pair(), "what is Ann holding?").answer


def test_a_ware_that_is_too_dear_is_not_swapped_for_another():
    reading = said(Table.town("grit", [hero()], purse={"copper": 1}), "Ann buys a pepper pot")
    assert (reading.offers, "cannot afford a pepper pot" in reading.answer) == ((), True)


@either
def test_no_worthless_copy_is_made_of_the_prize(rules):
    table = Table.set(rules, [hero()], [brute()], band={"mood": "distracted"})
    table = rebuild(table, "room", text="The Ember's casket stands on a shelf.").roll("go", way=0)
    for line in ("steal the Ember", "Ann pinches the Ember's casket"):
        shown = alternatives(table.at, table.view, line, reading := said(table, line))
        assert not [offer for offer in (*reading.offers, *shown) if "to get the ember" in offer.label]


def test_whether_we_have_the_prize_is_known():
    assert (
        said(Table.set("grit", [hero("Ann", "ember")]), "have we got the Ember?").answer
        == "Ann has the Ember."
    )


def test_a_thing_that_lies_here_is_not_taken_for_a_blow():
    belt = {"belt": Item("a belt", "treasure", worth=5)}
    table = Table.set("grit", [hero()], [brute()], band={"mood": "asleep", "carries": ("belt",)}, items=belt)
    reading = said(table.roll("go", way=0), "the belt as well")
    assert not reading.sure or tag_of(reading.offers[0]) == "steal"


def test_what_is_loud_is_not_played_unasked_for_one_who_would_be_quiet():
    table = Table.set("grit", [hero()], passage={"door": "stuck"})
    assert [said(table, line).sure for line in ("force the door", "force the door quietly")] == [True, False]
