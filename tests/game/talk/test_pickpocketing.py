import pytest

from rushlight.errors import Refusal
from rushlight.rules import RULESETS
from tests.game.talk.helpers import befriend, lowest, meeting, say

pytestmark = [pytest.mark.rule("talk"), pytest.mark.parametrize("rules", RULESETS)]


def at_peace(rules):
    return befriend(meeting(rules, band={"carries": ("psalter", "lens")}))


def test_a_pocket_is_picked_once_and_the_peace_holds(rules):
    table = at_peace(rules)
    assert table.offers("pickpocket", item="lens")[0].chance == pytest.approx(
        {"might": 3 / 6, "grit": 2 / 6}[rules]
    )
    say(table, "pickpocket", item="lens")
    assert "lens" in table["Ann"].pack
    assert (table.view.phase, table.at.site.lairs["room"].hoard) == ("exploring", ("psalter",))
    with pytest.raises(Refusal, match="not to be had"):
        table.roll("pickpocket", who="Ann", to="lout", item="psalter")


def test_a_thief_who_is_caught_has_turned_on_them(rules):
    table = say(at_peace(rules), "pickpocket", lowest, item="lens")
    assert table.view.phase == "fight"
    assert "lens" not in table["Ann"].pack
    assert [memory.treatment for memory in table.state.memories.values()] == ["betrayed"]


def test_only_what_they_carry_can_be_had_and_only_at_peace(rules):
    assert meeting(rules, band={"carries": ("lens",)}).offers("pickpocket") == []
    with pytest.raises(Refusal, match="not to be had"):
        at_peace(rules).roll("pickpocket", who="Ann", to="lout", item="toll_sack")


def test_the_quests_prize_is_never_in_a_pocket(rules):
    table = meeting(rules, band={"carries": ("ember", "lens"), "mood": "calm"})
    assert [(offer.command.item, offer.needs_confirming) for offer in table.offers("pickpocket")] == [
        ("lens", True)
    ]
