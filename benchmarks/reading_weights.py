"""Fits `content/reading/weights.toml` to the lines that are kept for tuning. It needs the language model.

    python -m benchmarks.reading_weights

The weights are those of a conditional logit: they make each line's right offers and hopes the likeliest.
"""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.reading import cases, is_right, load
from rushlight.authoring.packs import BUNDLED
from rushlight.game.views.view import View
from rushlight.reading import blanks, meaning
from rushlight.reading.line import TypedLine
from rushlight.reading.matching import ranked
from rushlight.reading.reader import widened
from rushlight.reading.shortlist import Reading
from rushlight.reading.surroundings import Surroundings
from rushlight.reading.weighing import PRIOR, Resemblance, weighed

LINES = Path(__file__).parent / "lines"
# What a line of each counts for. The vocabulary was made to fit the first, so it counts less.
SETS = {"tuning": 0.5, "outside": 2, "tabletop": 1, "evening": 1, "weekend": 1, "wordy": 1}
SETS |= {"club": 1.5, "friends": 1}
SETS |= {"inventive": 0.3, "roaming": 0.4, "fanciful": 1.2}  # mostly ideas that no offer covers
ELSE = 0.4  # the wordy lines ask for "anything else" far more often than the outsider's do
SHRINK, SHRINK_PRIORS, STEPS, LONGEST_STEP = 0.2, 2, 30, 1

Row = tuple[tuple[str, float], ...]  # the signs of one offer or hope
Choice = tuple[dict[Row, bool], float]  # which rows are right, and what the line counts for


def judged(line: TypedLine, like: Resemblance, rights: list[str], seen: View) -> dict[Row, bool]:
    """The signs of each offer and each hope, and whether it is right. Of equals, the first is shown."""
    rows: dict[Row, bool] = {}
    fair = [hope for each in rights if each.startswith("hope:") for hope in each.split()[1:]]
    for match, signs, _, hope in weighed(ranked(line, line.here), line, like):
        row = tuple((name, round(value, 3)) for name, value in signs.items() if value)
        if hope:
            rows.setdefault(row, "else" in rights or hope in fair)
        elif row not in rows:
            reading = Reading((blanks.filled(match.offer, line).offer,))
            rows[row] = any(is_right(reading, each, seen) for each in rights)
    return rows


def choices(model: meaning.Meaning | None) -> Iterator[Choice]:
    for name, weight in SETS.items():
        saved = load(LINES / name)
        for case in cases(LINES / name):
            rights = [each for each in case.right if not each.startswith(("answer", "nothing", "oracle"))]
            if not rights:
                continue
            there = saved[case.number - 1]
            line = TypedLine(case.text, Surroundings(there.on_the_page()))
            line = widened(line, there.variants, like := Resemblance(line, model))
            rows = judged(line, like, rights, there.view)
            if any(rows.values()):
                yield rows, weight * (ELSE if name == "wordy" and "else" in rights else 1)


def fitted(found: list[Choice]) -> dict[str, float]:
    """By Newton's method, in short steps."""
    rows = [(row, right, n) for n, (judgements, _) in enumerate(found) for row, right in judgements.items()]
    names = sorted({name for row, _, _ in rows for name, _ in row}, key=lambda name: (PRIOR in name, name))
    column = {name: n for n, name in enumerate(names)}
    signs = np.zeros((len(rows), len(names)), np.float32)
    for each, (row, _, _) in zip(signs, rows, strict=True):
        each[[column[name] for name, _ in row]] = [value for _, value in row]
    right, line = np.array([row[1] for row in rows]), np.array([row[2] for row in rows])
    starts, counts = np.searchsorted(line, range(len(found))), np.array([weight for _, weight in found])
    shrink = np.array([SHRINK_PRIORS if PRIOR in name else SHRINK for name in names])

    def shares(odds: NDArray[np.float32]) -> NDArray[np.float32]:
        return np.asarray(odds / np.add.reduceat(odds, starts)[line])

    weights = np.zeros(len(names), np.float32)
    for _ in range(STEPS):
        totals = signs @ weights
        odds = np.exp(np.maximum(-60, totals - np.maximum.reduceat(totals, starts)[line]))
        chances, wanted = shares(odds), shares(odds * right)
        slope = ((wanted - chances) * counts[line]).astype(np.float32) @ signs - shrink * weights
        means, likely = np.add.reduceat(signs * chances[:, None], starts), chances > 1e-4
        curve = (signs[likely].T * (chances * counts[line])[likely]) @ signs[likely] - (
            means.T * counts
        ) @ means
        step = np.linalg.solve(curve + np.diag(shrink), slope)
        weights += step * min(0.8, LONGEST_STEP / abs(step).max())
    assert abs(step).max() < 0.05, "The weights have not settled."
    return dict(zip(names, weights.tolist(), strict=True))


def table(name: str) -> str:
    weights = fitted(list(choices(meaning.load() if name == "model" else None)))
    rows = (f'"{sign}" = {w:.2f}' if PRIOR in sign else f"{sign} = {w:.2f}" for sign, w in weights.items())
    return "\n".join([f"\n[{name}]", *rows])


def main() -> None:
    rows = ["# What each sign in `weighing.py` adds to the log odds, without the model and with it."]
    rows += ["# Written by `python -m benchmarks.reading_weights`."]
    with ProcessPoolExecutor() as pool:
        rows += pool.map(table, ("words", "model"))
    Path(str(BUNDLED), "reading", "weights.toml").write_text("\n".join(rows) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
