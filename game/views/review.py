"""A review, in words."""

from collections import Counter

from game.coach.judge import DOUBTFUL, grade_of
from game.coach.review import Review, Rolled
from game.play.game import Game
from game.rules.state import Choice
from game.scenario.text import counted, listing
from game.solver import Solution
from game.story.advice import Adviser
from game.story.blocks import Block, Chart, Heading, Note, Table
from game.story.figures import points
from game.story.narrator import Narrator

ROLLS = {
    "gap": "the starting gap",
    "routes": "the three routes",
    "checks": "the route checks",
    "morale": "the morale roll",
    "stealth": "the try at hiding",
    "lie_low": "lying low",
    "exit_check": "the exit's check",
    "barrier_check": "the barrier",
    "contest": "the chase rolls",
    "volley": "the volley",
    "dex": "the save",
}


def decisions_in_words(game: Game, solution: Solution, review: Review) -> list[dict[str, object]]:
    narrator, told = Narrator(game), []
    for judged in review.decisions:
        narrator.catch_up(judged.step)
        appraisal, adviser = judged.appraisal, Adviser(narrator, solution, judged.appraisal)
        best = appraisal.best if judged.loss else judged.choice
        told.append(
            {
                "turn": appraisal.state.turn,
                "theme": appraisal.theme(judged.choice),
                "choice": judged.choice.id,
                "choice_text": adviser.name(judged.choice),
                "best": best.id,
                "best_text": adviser.name(best),
                "value": appraisal.values[judged.choice],
                "loss": judged.loss,
                "grade": grade_of(judged.loss),
                "reason": adviser.reason(judged.choice) if judged.loss else "",
            }
        )
    return told


def the_account(review: Review, ended: bool) -> str:
    """Whole points that add up as shown: the dice take up the rounding."""
    start, own, theirs, result = (
        round(100 * each) for each in (review.start, review.own_errors, review.their_errors, review.result)
    )
    luck = result - start - own - theirs
    parts = [f"The dice {'gave you' if luck > 0 else 'took'} {abs(luck)}" if luck else "The dice came out even"]
    parts.append(
        f"your choices cost {-own}"
        if own
        else "your choices cost next to nothing"
        if review.own_errors
        else "your choices cost nothing"
    )
    parts += [f"their mistakes gave you {theirs}"] * bool(theirs)
    return f"You started at {start}. {listing(parts)}. You {'finished' if ended else 'stand'} at {result}."


def review_blocks(game: Game, solution: Solution, review: Review) -> list[Block]:
    told = decisions_in_words(game, solution, review)
    by_turn = f"Your chance at the start and after each turn: {', '.join(points(value) for value in review.curve)}."
    last = f"turn {len(review.curve) - 1}"
    blocks: list[Block] = [
        Heading(f"Review: {game.story.title}"),
        Chart(review.curve, 1.0, "Your expected score", ("start", last), by_turn),
        Note(the_account(review, game.state.ending is not None)),
    ]
    if rolls := _rolls(game, review):
        blocks.append(Note(rolls))
    if not told:
        return [*blocks, Note("You had nothing to decide.")]
    rows = [
        (str(each["turn"]), str(each["choice_text"]), str(each["grade"]), points(judged.loss, 1) if judged.loss else "")
        for each, judged in zip(told, review.decisions, strict=True)
    ]
    grades = Counter(row[2] for row in rows)
    tally = listing(f"{count} {grade}" for grade, count in grades.most_common())
    blocks += [
        Table(rows, ("turn", "your choice", "grade", "lost")),
        Note(f"{counted(len(rows), 'decision')}: {tally}."),
    ]
    mistakes = [each for each, judged in zip(told, review.decisions, strict=True) if judged.loss >= DOUBTFUL]
    for number, each in enumerate(mistakes, 1):
        blocks.append(Note(f"Mistake {number}, turn {each['turn']} ({each['grade']}). {each['reason']}"))
    return blocks


def _rolls(game: Game, review: Review) -> str:
    def named(roll: Rolled) -> str:
        step = game.steps[roll.step]
        assert not isinstance(step.answer, Choice)
        when = f" in turn {step.before.turn}" if step.before.turn else ""
        dice = ", ".join(map(str, step.answer))
        return f"{ROLLS[step.before.phase]}{when} (rolled {dice}), {'+' * (roll.luck > 0)}{points(roll.luck, 1)}"

    ranked = sorted((roll for roll in review.rolls if abs(roll.luck) >= 0.0005), key=lambda roll: roll.luck)
    lines = [f"Luckiest: {named(ranked[-1])}."] if ranked and ranked[-1].luck > 0 else []
    return "\n".join(lines + ([f"Unluckiest: {named(ranked[0])}."] if ranked and ranked[0].luck < 0 else []))
