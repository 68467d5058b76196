"""Which route and reply are played on each throw of three d20s, at every gap.

Each function takes, for each trick, an array of keys by route, cut and gap. A key is a graded value with a label in its
low bits, so min and max both choose and say what was chosen. They return the chosen keys and the chance of each row.
"""

from itertools import combinations_with_replacement

import numpy as np

from game.solver.arrays import Floats, Ints

A, B, C = np.array(list(combinations_with_replacement(range(20), 3))).T
CHANCES = np.where(A == C, 1, np.where((A == B) | (B == C), 3, 6)) / 8000
BEST_OF_THREE = np.diff(np.arange(21) ** 3) / 8000
AB, CA = 20 * A + B, 20 * C + A


def by_best_play(tricks: list[Ints]) -> tuple[Ints, Floats]:
    _, cuts, gaps = tricks[0].shape
    best = tricks[0]
    for keys in tricks[1:]:
        best = np.maximum(best, keys)
    if cuts == 1:
        # With no cuts a route's worth does not depend on the other two, so ranking twenty replaces 1,540 throws.
        return np.sort(best[:, 0], axis=0), BEST_OF_THREE
    if all((keys[:, 1:] >= keys[:, :-1]).all() for keys in tricks):
        # The usual case: a hunter that cuts takes its surer route, which is A unless the quarry took that.
        chosen = np.maximum(best, best.transpose(1, 0, 2)).reshape(400, gaps).take(AB, axis=0)
        return np.maximum(chosen, best.reshape(400, gaps).take(CA, axis=0), out=chosen), CHANCES
    chosen = np.full((len(A), gaps), -1)
    for keys in tricks:
        for taken, one, another in ((A, B, C), (B, A, C), (C, A, B)):
            np.maximum(chosen, np.minimum(keys[taken, one], keys[taken, another]), out=chosen)
    return chosen, CHANCES


def by_habit(keys: Ints, faces: list[int], habit: str) -> tuple[Ints, Floats]:
    """For a quarry that always takes its lowest or highest die."""
    rows = np.argsort(faces)
    taken, one, another = (rows[die] for die in ((A, B, C) if habit == "lowest" else (C, A, B)))
    cuts = keys.shape[1]
    return np.minimum(keys[taken, one % cuts], keys[taken, another % cuts]), CHANCES
