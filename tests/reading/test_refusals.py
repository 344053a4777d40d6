"""A deed that is not on offer is refused with the reason."""

import pytest

from rushlight.game.loop.registry import commands
from rushlight.reading.refusals import rows
from rushlight.reading.words import entries
from rushlight.rules import RULESETS
from tests.game.helpers import hero
from tests.game.improvising.test_particulars import either, porch
from tests.game.talk.helpers import befriend, meeting, say, stranger
from tests.reading.test_refereeing import fight, said
from tests.support import Table


def test_every_row_names_commands_that_exist():
    tags = {kind.__struct_config__.tag for rules in RULESETS for kind in commands(rules)}
    assert {key.partition("/")[0] for row in rows() for key, _ in entries(row.offers)} <= tags


@either
def test_the_rules_own_objection_is_given(rules):
    assert "cannot pay" in said(befriend(meeting(rules)), "recruit the lout").answer
    assert said(befriend(meeting(rules, silver=99)), "recruit the lout").answer is None
    assert "beast cannot be hired" in said(meeting(rules, stranger(mind="beast")), "recruit the lout").answer


@pytest.mark.parametrize(
    ("table", "line", "reason"),
    [
        (lambda: fight("grit"), "we surrender", "Only creatures yield"),
        (lambda: fight("might"), "search the room", "must wait"),
        (lambda: meeting("grit"), "bribe the lout", "needs coin"),
        (lambda: say(meeting("grit"), "sway", how="threaten"), "threaten the lout", "tried once"),
        (lambda: meeting("might", stranger(mind="mindless")), '"Let us by, please"', "no mind there"),
        (porch, "disarm the trap", "no trap here"),
    ],
)
def test_the_reason_is_said(table, line, reason):
    assert reason in said(table(), line).answer


def test_a_scroll_is_read_aloud_under_grit_and_only_copied_under_might():
    def reading(rules):
        items = porch(rules).scenario.content.items
        scroll = next(id for id, item in items.items() if item.teaches == "felt_feet")
        return said(Table.set(rules, [hero("Ann", scroll)]), "Ann reads the scroll of Felt Feet")

    assert reading("grit").offers[0].label == "Ann casts Felt Feet"
    assert "copy it in town" in reading("might").answer
