"""A review, in words."""

from collections import Counter, defaultdict

from game.coach.judge import grade_of
from game.coach.lessons import COURSE, LESSONS
from game.coach.review import Judged, Review, Rolled
from game.narration.blocks import Block, Chart, Heading, Note, Table
from game.narration.dice_rows import ruling_words
from game.play.game import Game
from game.rules.choice import Choice
from game.rules.rulings import Ruling
from game.rules.stage import Side
from game.rules.state import Roll
from game.solver import Solution
from game.text.figures import points
from game.text.words import capital, counted, listing
from game.views.advice import Adviser
from game.views.menus import Menus
from game.views.rolls import ROLLS

HABIT = 3  # mistakes of one kind


def decisions_in_words(game: Game, solution: Solution, review: Review) -> list[dict[str, object]]:
    told = []
    for judged in review.decisions:
        menus = Menus.at(game, judged.step)
        appraisal, adviser = judged.appraisal, Adviser(menus, solution, judged.appraisal)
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


def apart_in_words(game: Game, review: Review) -> list[dict[str, object]]:
    told = []
    for each in review.apart:
        step = game.steps[each.step]
        if isinstance(step.answer, Choice):
            name, words = step.answer.id, Menus.at(game, each.step).describe(step.before, step.answer)
        elif isinstance(step.answer, Ruling):
            name, words = f"referee {step.answer.id}", capital(ruling_words(step.answer))
        else:
            name, words = "referee bonus", "The bonus, on these dice"
        told.append(
            {"turn": step.before.turn, "why": each.why, "choice": name, "choice_text": words, "change": each.change}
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


def review_blocks(game: Game, solution: Solution, review: Review, side: Side) -> list[Block]:
    told = decisions_in_words(game, solution, review)
    by_turn = f"Your chance at the start and after each turn: {', '.join(points(value) for value in review.curve)}."
    last = f"turn {len(review.curve) - 1}"
    blocks: list[Block] = [
        Heading(f"Review: {game.story.title}" + f", for the {side}" * game.options.both),
        Chart(review.curve, 1.0, "Your expected score", ("start", last), by_turn),
        Note(the_account(review, game.state.ending is not None)),
    ]
    if review.apart:
        rows = [
            (str(e["turn"]), str(e["choice_text"]), str(e["why"]), "+" * (a.change > 0) + points(a.change, 1))
            for e, a in zip(apart_in_words(game, review), review.apart, strict=True)
        ]
        blocks += [
            Note("These are neither luck nor skill, and are counted in where you started:"),
            Table(rows, ("turn", "set apart", "as", "worth")),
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
    return [*blocks, *_mistakes(game, solution, review)]


def _mistakes(game: Game, solution: Solution, review: Review) -> list[Block]:
    """A habit is named once, with its worst case, however often it came up."""
    by_lesson: dict[str | None, list[tuple[int, Judged, Adviser]]] = defaultdict(list)
    for number, judged in enumerate(review.mistakes, 1):
        adviser = Adviser(Menus.at(game, judged.step), solution, judged.appraisal)
        by_lesson[adviser.lesson(judged.choice)].append((number, judged, adviser))
    habits, singles = [], []
    for key, found in by_lesson.items():
        if key is not None and len(found) >= HABIT:
            turns = listing(dict.fromkeys(str(judged.appraisal.state.turn) for _, judged, _ in found))
            cost, lesson = points(sum(judged.loss for _, judged, _ in found), 1), LESSONS[key]
            course = f" `chase-game learn {list(COURSE).index(key) + 1}` practises it." if key in COURSE else ""
            habits.append(
                Note(f"A habit, {lesson.habit}, cost you {cost} points in turns {turns}. {lesson.principle}{course}")
            )
            found = [max(found, key=lambda each: each[1].loss)]
        singles += found
    told = (
        Note(
            f"Mistake {number}, turn {judged.appraisal.state.turn} ({grade_of(judged.loss)}). "
            f"{adviser.reason(judged.choice)}"
        )
        for number, judged, adviser in sorted(singles, key=lambda each: each[0])
    )
    return [*told, *habits]


def _rolls(game: Game, review: Review) -> str:
    def named(roll: Rolled) -> str:
        step = game.steps[roll.step]
        assert isinstance(step.waited_for, Roll)
        when = f" in turn {step.before.turn}" if step.before.turn else ""
        dice = ", ".join(map(str, step.answer))
        return f"{ROLLS[step.waited_for.topic]}{when} (rolled {dice}), {'+' * (roll.luck > 0)}{points(roll.luck, 1)}"

    ranked = sorted((roll for roll in review.rolls if abs(roll.luck) >= 0.0005), key=lambda roll: roll.luck)
    lines = [f"Luckiest: {named(ranked[-1])}."] if ranked and ranked[-1].luck > 0 else []
    return "\n".join(lines + ([f"Unluckiest: {named(ranked[0])}."] if ranked and ranked[0].luck < 0 else []))
