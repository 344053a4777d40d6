"""The one vocabulary for what can come of anything: a feature, trap, spell, item, stunt or ruling."""

from typing import Annotated, Literal

from msgspec import Meta

from rushlight.world.values import Data, Natural, Positive

FULL_ALARM = 3

Difficulty = Literal["easy", "challenging", "difficult"]
Mood = Literal["asleep", "distracted", "watchful", "searching", "lurking", "calm"]
Edge = Literal["high_ground", "flank", "off_guard", "stunned"]  # each ruleset says what one is worth

# fmt: off
# Everything that a trait, item or boon can change. Each ruleset says what a step of one is worth.
Hook = Literal[
    "melee", "ranged", "defence", "damage", "flank", "ambush", "unarmed", "regeneration", "hp",
    "force", "pick", "search", "listen", "disarm", "dodge", "talk", "puzzle", "sneak", "notice", "flee",
    "magic", "study", "physic", "haggling", "antidote", "darksight", "fearless", "silenced", "bound",
    "checks",
]
# fmt: on
Grants = dict[Hook, Annotated[int, Meta(ge=-20, le=20)]]
STATES: dict[Hook, str] = {  # hooks that are had or not
    "darksight": "sees in the dark",
    "fearless": "proof against sleep and fear",
    "silenced": "no spells with words",
    "bound": "no spells with gestures",
}


def unit(hook: Hook, steps: int) -> str:
    """Some hooks count hit points or tenths. The rest are steps, which each ruleset reads in its own way."""
    counts = hook in ("hp", "damage", "regeneration", "antidote", "haggling")
    return "" if counts else " step" if abs(steps) == 1 else " steps"


def in_words(grants: Grants) -> str:
    return ", ".join(
        STATES.get(hook) or f"{hook} {steps:+}{unit(hook, steps)}" for hook, steps in grants.items()
    )


class Task(Data):
    """What a check can be for. The bonuses of the hook that it is `like` count, and one of its `aids`."""

    text: str = ""  #: What a check of this kind is for.
    like: Hook | None = None  #: The bonus that counts towards it.
    bodily: bool = False  #: Under Might, whether it rolls might, and not magic or half might.
    aids: tuple[str, ...] = ()  #: Ids of items that help. One of them counts.
    words: tuple[str, ...] = ()  #: Verbs that suggest it, in a player's own idea.


class Disease(Data):
    """A sickness that does damage in bouts, without making anyone bleed (M18)."""

    name: Annotated[str, Meta(min_length=1, max_length=40)] = "fever"  #: Nobody has two of one name.
    risk: Annotated[int, Meta(ge=1, le=6)] = 3  #: It is caught on a d6 roll of this or less.
    damage: Annotated[int, Meta(ge=0, le=99)] = 1  #: In each bout.
    every: Positive = 24  #: Turns before each bout.
    bouts: Annotated[int, Meta(ge=1, le=99)] = 4  #: How many there are.
    grants: Grants = {}  #: What it costs until the last bout, in steps: `{ melee = -1 }`.

    @property
    def course(self) -> str:
        toll = f"{self.damage} damage every {self.every} turns" if self.damage else ""
        lasting = f"for {self.every * self.bouts} turns"
        return ", ".join(filter(None, [toll, in_words(self.grants), lasting]))

    @property
    def summary(self) -> str:
        return f"a {self.risk} in 6 risk of {self.name} ({self.course})"


class Effect(Data):
    """What a potion, trap or spell does. Its power is `amount`, plus a roll of `die`."""

    #: What it does. Only a spell can bring sleep or fear, `summon`, or work on the place: `light`, `unlock`,
    #: `reveal`, `scry`.
    kind: Literal[
        "harm",
        "poison",
        "disease",
        "cure",
        "heal",
        "sleep",
        "fear",
        "boon",
        "light",
        "unlock",
        "reveal",
        "scry",
        "summon",
        "uncurse",
    ]
    amount: Natural = 0  #: The fixed part of its power, or how many are summoned.
    #: The sides of a die that is added. A spell may name the caster's die instead.
    die: Positive | Literal["magic", "half magic"] | None = None
    grants: Grants = {}  #: A boon's bonuses, in steps: two sides on a die under Might, +1 under Grit.
    turns: Positive = 1  #: How long a boon, light or summoning lasts. A fight is one turn.
    disease: Disease = Disease()  #: What that kind exposes its victims to, after its power in damage.
    creature: str = ""  #: The id of the creature that is summoned.

    @property
    def on_place(self) -> bool:
        return self.kind in ("light", "unlock", "reveal", "scry")

    @property
    def summary(self) -> str:
        die = f"d{self.die}" if isinstance(self.die, int) else self.die and f"a {self.die} roll"
        power = " + ".join(filter(None, [die, str(self.amount or "")])) or "0"
        lasting = f"for {self.turns} turns" if self.turns > 1 else "for this fight"
        if self.kind == "disease":
            return f"{power} damage, and " * (power != "0") + self.disease.summary
        if self.kind == "boon":
            return f"{in_words(self.grants)}, {lasting}"
        return {
            "harm": f"{power} damage",
            "poison": f"{power} damage, as poison",
            "cure": "cures every disease",
            "heal": f"heals {power}",
            "sleep": f"sleep, for those no stronger than {power}",
            "fear": f"fear, for those no stronger than {power}",
            "light": f"light {lasting}",
            "unlock": "opens the room's barred doors",
            "reveal": "finds all that a search could",
            "summon": f"summons {f'{self.amount} allies' if self.amount > 1 else 'an ally'} {lasting}",
            "uncurse": "lifts the curse from all that is carried",
            "scry": "hears through the room's doors",
        }[self.kind]


class Outcome(Data):
    """What comes of trying something. Passages are named by the two rooms that they join."""

    text: str  #: What the journal says. By default "It is done.", or "It goes wrong." for a failure.
    effect: Effect | None = None  #: Harm, poison, healing or a boon.
    on: Literal["doer", "party", "foes", "target"] = "doer"  #: Who gets the `effect` or `edge`.
    gives: tuple[str, ...] = ()  #: Ids of items that are gained.
    opens: tuple[str, str] | None = None  #: A passage that opens, by the ids of its two rooms.
    reveals: tuple[str, str] | None = None  #: A secret passage that is found, by the ids of its two rooms.
    teaches: str | None = None  #: A name for the lore that is learnt, which a feature or goal may need.
    joins: str | None = None  #: The id of a creature that joins the party.
    mood: Mood | Literal["gone"] | None = None  #: The band's new mood, or `gone` to send it away.
    room: str | None = None  #: The id of the room whose band is meant, if not this one.
    fight: bool = False  #: Whether a fight begins.
    #: An advantage or setback in a fight, for those whom it is `on`. Each ruleset says what it is worth.
    edge: Edge | None = None
    foes: Literal["flee", "yield"] | None = None  #: The creatures here give up, in this way.
    #: The party gets away, gets out of sight or is noticed.
    party: Literal["escapes", "hides", "noticed"] | None = None
    noise: bool = False  #: Whether it rouses those next door.
    douses: bool = False  #: Whether the party's light goes out.
    turns: Annotated[int, Meta(ge=0, le=144)] = 0  #: Turns that are lost, outside a fight.
    #: Levels by which the dungeon's alarm rises or falls.
    alarm: Annotated[int, Meta(ge=-FULL_ALARM, le=FULL_ALARM)] = 0
    #: The band of `room` comes after the party, this many turns behind.
    hunt: Annotated[int, Meta(ge=0, le=144)] = 0
    reinforces: str | None = None  #: The id of the room to which the band of `room` goes.
    promise: str = ""  #: Said before the roll, of what the other keys cannot say.
