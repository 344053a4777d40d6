"""The routes that read a typed line."""

import json

import pytest

from tests.web.helpers import Page, Seat, create


def reading(seat, text):
    answer = seat.post({"text": text}, to="readings")
    assert answer.status_code == 200, answer.text
    return answer.json()


def in_the_box(seat, text, **form):
    seat.client.cookies.set("rushlight_seat", seat.token)
    form = {"text": text, "moment": seat.view["moment"], **form}
    return seat.client.post(f"/games/{seat.game['id']}/readings", data=form)


@pytest.mark.parametrize("rules", ["might", "grit"])
def test_a_reading_changes_nothing_and_its_offer_can_be_played(client, rules):
    seat = Seat.alone(client, rules)
    before, found = seat.view, reading(seat, "n")
    assert (found["sure"], found["answer"], seat.view) == (True, None, before)
    assert seat.play(found["offers"][0]["command"])["room"]["name"] == "the Gatehouse"


def test_a_question_is_answered_from_the_journal_but_not_from_rooms_unseen(client):
    seat = Seat.alone(client)
    assert "TALLER" not in reading(seat, "what does the sundial say?")["answer"]
    seat.play(reading(seat, "n")["offers"][0]["command"])
    assert "WE KEEP OFF THE DARK" in reading(seat, "what did the stone monk hold?")["answer"]


def test_another_seats_private_note_is_no_answer(client):
    game = create(client)
    ann, bo = Seat(client, game, 2, "Ann"), Seat(client, game, 2, "Bo")
    ann.play({"do": "jot", "text": "The password is marmalade.", "to": ann.view["seat"]})
    assert "marmalade" in reading(ann, "what is the password?")["answer"]
    assert "marmalade" not in str(reading(bo, "what is the password?"))


def test_a_blank_that_breaks_the_rules_gives_the_reason_and_not_the_offer(client):
    seat = Seat.alone(client, adventure="campaign")
    fair, greedy = (reading(seat, f"Brann gives Odile {count} silver") for count in (3, 900))
    assert fair["offers"][0]["label"] == "Give 3 silver to Odile"
    assert (greedy["sure"], bool(greedy["answer"])) == (False, True)
    assert "900" not in str([offer["command"].get("count") for offer in greedy["offers"]])


def test_a_line_that_is_too_long_is_refused(client):
    seat = Seat.alone(client)
    assert seat.post({"text": "n" * 401}, to="readings").status_code == 422
    assert in_the_box(seat, "n" * 401).status_code == 422


def test_a_line_for_a_moment_that_has_passed_is_not_played_unasked(client):
    seat = Seat.alone(client)
    assert Page(in_the_box(seat, "n").text).values("data-sure")
    assert not Page(in_the_box(seat, "n", moment=999).text).values("data-sure")


@pytest.mark.parametrize("text", ["/w Bo go north", "\\w Bo go north", "ooc go north", "((go north))"])
def test_talk_in_the_box_is_never_a_move(client, text):
    page = Page(in_the_box(Seat.alone(client), text).text)
    assert page.having(name="do", value="talk")
    assert not page.having(name="command")


def test_what_is_typed_stays_text(client):
    assert not Page(in_the_box(Seat.alone(client), "<img src=x> juggle").text).having(tag="img")


def test_an_unsure_line_can_be_passed_to_the_gm_or_the_chat_but_is_not_sent_unasked(client):
    seat = Seat(client, create(client, referee="human"))
    page = Page(in_the_box(seat, "Odile recites a limerick").text)
    assert [field["value"] for field in page.having(name="voice")] == ["attempt:odile", "say"]
    assert not page.values("data-sure")


def other_terms(seat, text):
    buttons = Page(in_the_box(seat, text).text).having(tag="button", name="command")
    return [json.loads(button["value"]) for button in buttons if button["id"].startswith("hope-")]


@pytest.mark.parametrize("rules", ["might", "grit"])
def test_whatever_the_guess_a_player_can_choose_what_they_hope_for(client, rules):
    seat, words = Seat.alone(client, rules), "Wren zibbles the frandles"
    hopes = [command for command in other_terms(seat, words) if command["do"] == "hope"]
    assert len(hopes) > 2
    assert {(command["who"], "zibbles" in command["words"]) for command in hopes} == {("wren", True)}
    seat.play(hopes[-1])
    assert any("zibbles the frandles" in entry["text"] for entry in seat.journal())


@pytest.mark.parametrize("text", ["n", "I fly to the moon", "/roll d6"])
def test_no_hope_is_offered_for_what_is_sure_impossible_or_only_chat(client, text):
    assert "hope" not in [command["do"] for command in other_terms(Seat.alone(client), text)]
