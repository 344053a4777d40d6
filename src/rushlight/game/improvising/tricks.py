"""What stunts and hopes share: a row of data, aimed at something, and tried only so many times."""

from typing import ClassVar

from msgspec.structs import replace

from rushlight.dice import Throw
from rushlight.engine.figures.bands import many_sided
from rushlight.engine.scene import Scene
from rushlight.engine.situation import Situation
from rushlight.engine.state import Figure
from rushlight.errors import Illegal, Refusal, Stale
from rushlight.game.creatures.manners import manner_in
from rushlight.game.explore.outcomes import unheard_ways
from rushlight.game.improvising.aims import PROMISES, achieve, name_of, snatch, targets, ways
from rushlight.game.improvising.hiding_places import names_the_spot
from rushlight.game.improvising.rulings import fill
from rushlight.game.improvising.venture import Terms, Venture
from rushlight.rules import rules_of
from rushlight.world.outcomes import Outcome
from rushlight.world.stunts import Stunt

NO_SUCH_TRICK = Illegal("That cannot be tried here.")
NO_ROLL = "To look in the very spot needs no roll"


def is_played_on_them(stunt: Stunt) -> bool:
    """To recall something, or to help a friend, neither fools the foes nor teaches them anything."""
    success = stunt.success
    moves_them = success.on == "foes" or success.mood or success.party == "escapes"
    return bool(moves_them or stunt.aim in ("foe", "held") or stunt.feat == "feuds")


def tricks_seen(at: Situation) -> list[str]:
    tried = (token.partition("/") for token in (at.lair.tricks if at.group.encounter else ()))
    rows = {"stunt": at.content.stunts, "hope": at.content.hopes}
    return [key for kind, _, key in tried if key in rows[kind] and is_played_on_them(rows[kind][key])]


def is_heedless(at: Situation, foe: Figure) -> bool:
    met = at.group.encounter
    asleep = "asleep" in rules_of(at).sheet(at, foe).states if at.phase == "fight" else at.mood == "asleep"
    return asleep or manner_in(at, met.lair if met else None, foe.kind).mind == "mindless"


def wariness(at: Situation, stunt: Stunt, target: str | None) -> tuple[tuple[str, int], ...]:
    """Sleepers and the mindless learn nothing. Even so, only the first blow at a whole band comes easily."""
    seen = len(tricks_seen(at)) + (stunt.aim != "foe") if is_played_on_them(stunt) else 0
    steps = -(seen // 2)
    foes = at.conscious("foes") if steps else []
    marks = [foe for foe in foes if foe.id == target] or foes
    if not (marks and all(is_heedless(at, foe) for foe in marks)):
        return (("they are wise to your tricks", steps),)
    return (("the best moment has passed", steps),) if stunt.success.on == "foes" else ()


def is_pointless(at: Situation, stunt: Stunt) -> bool:
    """Whether the players can see that a success would gain them nothing, or cannot be had."""
    success = stunt.success
    leaves_melee = success.party == "escapes" or success.edge == "high_ground"
    if leaves_melee and at.phase == "fight" and rules_of(at).improvising.pinned(at):
        return True
    if success.party == "escapes":
        return at.group.way_back is None or bool(at.fallen("party")) or not rules_of(at).may_run(at)
    if stunt.feat == "feuds":
        return at.phase not in ("unseen", "noticed") or not many_sided(at) or at.mood == "asleep"
    if stunt.feat == "barricades":
        return at.group.room in at.site.barricades or at.group.room == at.adventure.entrance
    match success.effect and success.effect.kind:
        case "reveal":
            return at.group.room in at.site.known.searched
        case "scry":
            return not unheard_ways(at)
        case "light":
            return bool(success.effect and at.group.wick >= success.effect.turns)
    return False


def finds_things(outcome: Outcome) -> bool:
    return bool(outcome.effect and outcome.effect.kind == "reveal")


def worded(outcome: Outcome, names: dict[str, str], *promises: str) -> Outcome:
    promise = "; ".join(filter(None, [outcome.promise, *promises]))
    return replace(outcome, text=fill(outcome.text, names), promise=promise)


class Trick(Venture, kw_only=True):
    kind: ClassVar[str]  # to keep a stunt's tries apart from a hope's of the same name

    target: str | None = None
    way: int | None = None

    @property
    def key(self) -> str:
        raise NotImplementedError

    @property
    def about(self) -> str:
        """What the player looks into, or would like to learn of."""
        raise NotImplementedError

    def row(self, at: Situation) -> Stunt | None:
        raise NotImplementedError

    def token(self, at: Situation, attempt: int) -> str:
        """A town forgets with each expedition. A dungeon does not."""
        where = len(at.town.expeditions) if at.phase == "town" else at.group.room
        return f"{self.kind}/{where}/{self.key}/{self.way}/{attempt}"

    def tries_made(self, at: Situation, stunt: Stunt) -> int:
        if at.group.encounter:
            return at.lair.tricks.count(f"{self.kind}/{self.key}")
        return sum(self.token(at, attempt) in at.site.known.tried for attempt in range(stunt.tries))

    def hindrance(self, at: Situation, figure: Figure) -> Refusal | None:
        stunt = self.row(at)
        if stunt is None or at.phase not in stunt.when or self.way not in ways(at, stunt.aim):
            return NO_SUCH_TRICK
        if self.target not in targets(at, stunt.aim, figure):
            return Stale("There is nobody of that name to try it on.")
        if refusal := self.worn_out(at, stunt):
            return refusal
        return Stale("Nothing could come of that now.") if is_pointless(at, stunt) else None

    def worn_out(self, at: Situation, stunt: Stunt) -> Refusal | None:
        if self.tries_made(at, stunt) < stunt.tries:
            return None
        fooling = at.group.encounter and is_played_on_them(stunt)
        return Stale(
            "They will not fall for that again." if fooling else "No more is to be had that way here."
        )

    def usual_terms(self, at: Situation, thing: str = "", cost: str = "") -> Terms:
        """`cost` is paid however it goes."""
        stunt = self.row(at)
        assert stunt
        names = {
            "who": at[self.who].name,
            "thing": thing,
            "target": name_of(at, stunt.aim, self.target, self.way),
        }
        difficulty, success = stunt.difficulty, stunt.success
        if stunt.feat == "opens" and self.way is not None and at.door(self.way) == "locked":
            difficulty = "difficult"
        if success.mood == "distracted" and at.group.encounter and at.mood == "asleep":
            success = replace(success, mood=None)  # sleepers are better left so
        return Terms(
            fill(stunt.label, names),
            stunt.task,
            difficulty,
            worded(success, names, PROMISES[stunt.feat] if stunt.feat else ""),
            worded(stunt.failure, names),
            self.target,
            wariness(at, stunt, self.target),
            thing or f"{names['who']}'s trick",
            cost,
            NO_ROLL if finds_things(success) else "",
        )

    def throw(self, at: Situation, terms: Terms) -> Throw | None:
        return self.long_shot(at, terms)

    def needs_no_roll(self, at: Situation, terms: Terms) -> bool:
        return finds_things(terms.success) and names_the_spot(at, self.about)

    def begin(self, scene: Scene) -> None:
        stunt = self.row(scene)
        assert stunt
        if met := scene.group.encounter:
            scene.change_lair(met.lair, tricks=(*scene.lair.tricks, f"{self.kind}/{self.key}"))
        else:
            scene.learn(tried=self.token(scene, self.tries_made(scene, stunt)))
        scene.count("stunts")

    def conclude(self, scene: Scene, worked: bool) -> None:
        stunt = self.row(scene)
        if not (worked and stunt and stunt.feat):
            return
        if stunt.feat == "snatches" and self.target:
            snatch(scene, scene[self.who], self.target)
        else:
            achieve(scene, stunt.feat, self.way, self.about)

    def resolve_late(self, scene: Scene) -> None:
        """One whose enemy fell in the clash finds the next, as a spell does."""
        stunt = self.row(scene)
        if stunt and stunt.success.on == "foes" and not scene.conscious("foes"):
            scene.tell("too_late", who=scene[self.who].name)
            return
        standing = targets(scene, stunt.aim, scene[self.who]) if stunt else []
        Venture.resolve_late(
            self if self.target in standing or not standing else replace(self, target=standing[0]), scene
        )
