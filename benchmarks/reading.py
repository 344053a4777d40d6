"""How often a typed line is read rightly, and how long that takes.

    python -m benchmarks.reading make SET [--seed 1] [--count 40]   save situations from new games
    python -m benchmarks.reading show SET [NUMBER ...]              print them as a player sees them
    python -m benchmarks.reading score SET [--misses] [--model]     read the lines of SET.txt
    python -m benchmarks.reading speed                              time readings against commands

SET is a path with no suffix. The situations are kept whole in SET.json.gz, so no later change moves them.
In SET.txt, `@ 7` begins the lines for situation 7, and each line is `what is typed => what would be right`.
Separate right readings with `|`. They are:

    12                 offer 12, as `show` numbers them
    12-15              any of those
    12 to=odile        offer 12, with these values in its command
    Wren: Shoot        any offer whose "Character: label" has this in it
    else               "anything else": no offer is what the player means
    hope: edge story   the same, and these hopes would be fair. Only the fitting of weights looks at which.
    oracle             a yes-or-no question that the party cannot answer
    answer: candle     an answer with these words in it, in any case; `answer` alone accepts any
    nothing            anything, so long as it is not played unasked

A reading is right if its first offer, or its answer, is one of them. Lines that begin with # are comments.
"""

import argparse
import gzip
import random
import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice, product
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import msgspec
from fastapi import FastAPI
from fastapi.testclient import TestClient
from msgspec import inspect
from msgspec.structs import replace

from rushlight.authoring.library import find_adventure, load_scenario
from rushlight.engine.commands import Command, Offer
from rushlight.engine.state import Event, State
from rushlight.game.loop.registry import command_type
from rushlight.game.policies.autoplay import played
from rushlight.game.views.view import View, view
from rushlight.reading.cues import tag_of
from rushlight.reading.meaning import Meaning
from rushlight.reading.meaning import load as load_model
from rushlight.reading.memory import remembered
from rushlight.reading.reader import read
from rushlight.reading.shortlist import Reading
from rushlight.rules import RULESETS
from rushlight.store.database import open_database, sqlite_in
from rushlight.web.app import create_app
from rushlight.web.context import AppContext
from rushlight.world.scenario import Scenario

TUNING = Path(__file__).parent / "lines" / "tuning"
SEAT, HOST_KEY = "seat-1", "benchmark"
GAMES = (
    ("starter", 4),
    ("starter", 1),
    ("fog_mill", 4),
    ("heron_court", 3),
    ("sunken_fair", 4),
    ("campaign", 4),
)
PHASES = (
    "exploring",
    "fight",
    "unseen",
    "noticed",
    "exploring",
    "fight",
    "exploring",
    "town",
    "unseen",
    "noticed",
)
EMPTY: dict[type, object] = {
    inspect.StrType: "",
    inspect.IntType: 0,
    inspect.FloatType: 0,
    inspect.BoolType: False,
    inspect.DictType: {},
}
STEPS = 150  # of each game


class Situation(NamedTuple):
    view: View  # with every variant of its offers
    known: list[str]
    listed: list[int]  # which of those the page has

    def read(self, text: str, meaning: Meaning | None = None) -> Reading:
        return read(self.on_the_page(), text, self.known.copy, self.variants, meaning)

    def on_the_page(self) -> View:
        return replace(self.view, offers=tuple(self.view.offers[n] for n in self.listed))

    def variants(self, wanted: Callable[[Command], bool]) -> list[Offer]:
        return [offer for offer in self.view.offers if wanted(offer.command)]


class Case(NamedTuple):
    number: int
    text: str
    right: list[str]


def situation(scenario: Scenario, state: State, events: list[Event]) -> Situation:
    seen = view(scenario, state, SEAT, breadth="every")
    listed = [offer.command for offer in view(scenario, state, SEAT).offers]
    numbers = [n for n, offer in enumerate(seen.offers) if offer.command in listed]
    return Situation(seen, remembered(events), numbers)


def moments(seed: int) -> Iterator[tuple[View, Callable[[], Situation]]]:
    """Each with the means to make its situation, which costs far more."""
    for rules, (name, party), policy in product(RULESETS, GAMES, ("careful", "reckless")):
        scenario = load_scenario(rules, find_adventure(name, None))
        events: list[Event] = []
        for change in islice(played(scenario, policy, f"{seed} {name} {party}", party), STEPS):
            events += [event for event in change.events if event.to is None or SEAT in event.to]
            if change.state.figures and SEAT in change.state.seats and not change.state.ending:
                seen = view(scenario, change.state, SEAT, breadth="likely")
                yield seen, partial(situation, scenario, change.state, events.copy())


def make(path: Path, seed: int, count: int) -> None:
    """Both rulesets in every phase, and no two alike."""
    found = defaultdict[tuple[str, str], dict[object, Callable[[], Situation]]](dict)
    for seen, maker in moments(seed):
        likeness = seen.room.name, seen.offers[0].intent, len(seen.party), len(seen.offers) // 30
        found[seen.rules, seen.phase].setdefault(likeness, maker)
    luck, chosen = random.Random(seed), []
    for n in range(count):
        alike = found[list(RULESETS)[(n + n // len(PHASES)) % len(RULESETS)], PHASES[n % len(PHASES)]]
        if alike:
            chosen.append(alike.pop(luck.choice(list(alike)))())
    path.with_suffix(".json.gz").write_bytes(gzip.compress(msgspec.json.encode(chosen), mtime=0))


def completed(saved: Any, kind: inspect.Type) -> Any:
    """A field that views have gained since the situation was saved is given as empty."""
    match kind:
        case inspect.StructType():
            saved = saved or {}
            fields = [f for f in kind.fields if f.required or f.encode_name in saved]
            return {f.encode_name: completed(saved.get(f.encode_name), f.type) for f in fields}
        case inspect.VarTupleType() | inspect.ListType():
            return [completed(each, kind.item_type) for each in saved or ()]
        case inspect.UnionType():
            structs = [each for each in kind.types if isinstance(each, inspect.StructType)]
            return completed(saved, structs[0]) if saved and len(structs) == 1 else saved
    return EMPTY.get(type(kind)) if saved is None else saved


def load(path: Path) -> list[Situation]:
    def restored(saved: dict[str, Any]) -> View:
        def offer(written: dict[str, Any]) -> Offer:
            command = msgspec.convert(written["command"], command_type(saved["rules"]))
            numbers = {name: +written[name] for name in ("worth", "urge", "chosen")}  # some are given as True
            return replace(msgspec.convert(written | numbers | {"command": {}}, Offer), command=command)

        seen = msgspec.convert(completed(saved | {"offers": [], "second_thought": None}, shape), View)
        return replace(seen, offers=tuple(map(offer, saved["offers"])))

    shape = inspect.type_info(View)
    saved = msgspec.json.decode(gzip.decompress(path.with_suffix(".json.gz").read_bytes()))
    return [Situation(restored(seen), *rest) for seen, *rest in saved]


def described(number: int, situation: Situation) -> Iterator[str]:
    seen = situation.view
    names = {card.id: card.name for card in (*seen.party, *seen.foes)}
    yield f"\n@ {number}   {seen.rules}, {seen.phase}: {seen.room.name}. Quest: {seen.quest}"
    yield from filter(None, [seen.room.text, seen.room.creatures, seen.status])
    yield f"Light: {'lit' if seen.light.lit else 'out'}"
    yield from (f"Here: {thing.name}" for thing in seen.room.things)
    for way in seen.map.ways_from(seen.room.id):
        beyond = seen.map.room(way.to).name if way.to else "not tried"
        yield f"Way {way.bearing}: {way.name}, {beyond}{', way back' * (way.way == seen.room.way_back)}"
    for card in seen.party:
        has = ", ".join([thing.name for thing in card.gear] + [spell.name for spell in card.spells])
        yield f"{card.name}, {card.calling}, {card.hp}/{card.max_hp} hp: {has}"
    yield "Foes: " + (", ".join(f"{c.name} {c.hp}/{c.max_hp}" for c in seen.foes if not c.death) or "-")
    yield from (f"Earlier: {text}" for text in situation.known[-4:] if text not in seen.room.text)
    alike = defaultdict[str, list[str]](list)
    for n, offer in enumerate(seen.offers, 1):
        blanks = [f"{b.field}={'/'.join(b.options or ['...'])}" for b in offer.blanks]
        detail = offer.detail[:50] * (offer.intent not in ("stunt", "talk"))
        notes = "; ".join(filter(None, [detail, *blanks, "already chosen" * bool(offer.chosen)]))
        alike[offer.label + f" ({notes})" * bool(notes)].append(
            f"{n} {names.get(offer.who or '', '')}".strip()
        )
    yield from (f"  [{', '.join(numbers)}] {label}" for label, numbers in alike.items())


def cases(path: Path) -> Iterator[Case]:
    number = 0
    for row in map(str.strip, path.with_suffix(".txt").read_text(encoding="utf-8").splitlines()):
        if row.startswith("@"):
            number = int(row[1:].split()[0])
        elif row and not row.startswith("#"):
            text, arrow, right = row.rpartition("=>")
            if not (arrow and number):
                raise SystemExit(f"This needs `=>`, and an `@ NUMBER` above it: {row}")
            yield Case(number, text.strip(), [each.strip() for each in right.split("|")])


def is_right(reading: Reading, right: str, seen: View) -> bool:
    first = reading.offers[0] if reading.offers else None
    if right == "nothing":
        return not reading.sure
    if right.startswith("answer"):
        return (
            bool(reading.answer)
            and right.partition(":")[2].strip().casefold() in str(reading.answer).casefold()
        )
    if right in ("else", "oracle") or right.startswith("hope:"):
        return first is not None and tag_of(first) == ("oracle" if right == "oracle" else "improvise")
    if not (found := re.fullmatch(r"(\d+)(?:-(\d+))?((?: +\w+=\S+)*)", right)):
        names = {card.id: card.name for card in seen.party}
        named = [o for o in seen.offers if right in f"{names.get(o.who or '', '')}: {o.label}"]
        if not named:
            print(f"Nothing in {seen.room.name} is called {right!r}.")
        return first is not None and any(is_same(first, offer, {}) for offer in named)
    values = dict(pair.split("=", 1) for pair in found[3].split())
    offers = seen.offers[int(found[1]) - 1 : int(found[2] or found[1])]
    return first is not None and any(is_same(first, offer, values) for offer in offers)


def is_same(given: Offer, wanted: Offer, values: dict[str, str]) -> bool:
    """Blanks may differ, except those whose values are named."""
    free = {blank.field for blank in wanted.blanks} | ({"shares"} if wanted.shares else set())
    ours, theirs = msgspec.to_builtins(given.command), msgspec.to_builtins(wanted.command)
    alike = all(ours.get(name) == theirs[name] for name in theirs.keys() - free)
    return alike and all(str(ours.get(name)) == value for name, value in values.items())


class Score(NamedTuple):
    lines: int
    right: int
    sure: int
    sure_and_wrong: int
    misses: list[str]
    seconds: float  # of processor time, for each line


def score(path: Path, lines: Path | None = None, meaning: Meaning | None = None) -> Score:
    saved, results, times, misses = load(path), [], [], []
    for case in cases(lines or path):
        there = saved[case.number - 1]
        start = time.process_time()
        reading = there.read(case.text, meaning)
        times.append(time.process_time() - start)
        right = any(is_right(reading, each, there.view) for each in case.right)
        results.append((right, reading.sure, reading.sure and not right))
        if not right:
            got = [f"{offer.who or ''}:{offer.label}" for offer in reading.offers]
            said = f"{'SURE ' * reading.sure}{got} {(reading.answer or '')[:100]}"
            misses.append(f"@ {case.number} {case.text} => {' | '.join(case.right)}\n      {said}")
    rights, sures, wrongs = map(sum, zip(*results, strict=True))
    return Score(len(results), rights, sures, wrongs, misses, mean(times[1:] or times))


def bearer(secret: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {secret}"}


def app_in(data: Path) -> FastAPI:
    return create_app(AppContext(open_database(sqlite_in(data)), data, HOST_KEY))


def speed() -> Iterator[str]:
    """Processor time through the API, with lines typed between the commands of a game."""
    lines = cycle(case.text for case in cases(TUNING))
    with TemporaryDirectory() as data, TestClient(app_in(Path(data))) as client:
        for rules in RULESETS:
            commands, readings = list[float](), list[float]()
            game = client.post(
                "/api/games", json={"rules": rules, "seed": 1}, headers=bearer(HOST_KEY)
            ).json()
            path, wanted = (
                f"/api/games/{game['id']}",
                {"invite": game["invite"], "name": "Player", "characters": 4},
            )
            seat = bearer(client.post(f"{path}/seats", json=wanted).json()["token"])
            seen = client.get(f"{path}/view", headers=seat).json()
            for text in ("how does first aid work?", "I hum"):  # these load the rulebook and the examples
                client.post(f"{path}/readings", json={"text": text}, headers=seat).raise_for_status()
            while not seen["over"] and len(commands) < STEPS:
                start = time.process_time()
                for text in islice(lines, 2):
                    client.post(f"{path}/readings", json={"text": text}, headers=seat).raise_for_status()
                middle = time.process_time()
                answer = client.post(f"{path}/commands", json=seen["offers"][0]["command"], headers=seat)
                readings.append((middle - start) / 2)
                commands.append(time.process_time() - middle)
                seen = answer.json()
            reading, command = mean(readings) * 1000, mean(commands) * 1000
            yield f"{rules}: reading {reading:.1f} ms, command {command:.1f} ms: {reading / command:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=("make", "show", "score", "speed"))
    parser.add_argument("set", type=Path, nargs="?", default=TUNING)
    parser.add_argument("numbers", type=int, nargs="*")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--lines", type=Path, help="a .txt file to read in place of SET.txt")
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--model", action="store_true", help="score with the language model")
    asked = parser.parse_args()
    if asked.task == "make":
        if asked.set.with_suffix(".json.gz").exists():
            raise SystemExit("That set exists, and its lines would no longer fit. Choose another name.")
        make(asked.set, asked.seed, asked.count)
    elif asked.task == "speed":
        print(*speed(), sep="\n")
    elif asked.task == "show":
        for number, there in enumerate(load(asked.set), 1):
            if number in asked.numbers or not asked.numbers:
                print(*described(number, there), sep="\n")
    else:
        found = score(asked.set, asked.lines, load_model() if asked.model else None)
        print(*found.misses * asked.misses, sep="\n", end="\n" * asked.misses)
        shares = (
            f"{name.replace('_', ' ')} {getattr(found, name) / found.lines:.1%}"
            for name in found._fields[1:4]
        )
        print(f"{found.lines} lines: {', '.join(shares)}; {found.seconds * 1000:.1f} ms each")


if __name__ == "__main__":
    main()
