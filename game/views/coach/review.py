"""A review, in words."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from game.coach.judge import grade_of
from game.coach.lessons import COURSE, lesson_of
from game.coach.review import Judged, Review, Rolled
from game.narration.cast import THE_SIDE
from game.narration.rulings import ruling_words
from game.play.game import Game, Solutions
from game.rules.choice import Choice
from game.rules.rulings import Ruling
from game.rules.stage import Side
from game.rules.state import Roll
from game.screen.blocks import Block, Chart, Heading, Note, Table
from game.text.figures import points
from game.text.messages import N_, _, _n, all_of, sentence, sentences, series
from game.text.words import capital
from game.views.coach.advice import Adviser
from game.views.play.menus import Menus
from game.views.play.rolls import ROLLS

HABIT = 3  # mistakes of one kind
APART = {"secret": N_("secret"), "conscience": N_("conscience"), "referee": N_("referee")}


def adviser_for(game: Game, judged: Judged, solutions: Solutions) -> Adviser:
    return Adviser(Menus.at(game, judged.step, judged.appraisal), judged.appraisal, solutions)


def decisions_as_data(game: Game, solutions: Solutions, review: Review) -> list[dict[str, object]]:
    found = []
    for judged in review.decisions:
        appraisal, adviser = judged.appraisal, adviser_for(game, judged, solutions)
        best = appraisal.best if judged.loss else judged.choice
        found.append(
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
                "reason": adviser.verdict(judged.choice) if judged.loss else "",
            }
        )
    return found


def apart_as_data(game: Game, review: Review) -> list[dict[str, object]]:
    found = []
    for each in review.apart:
        step, menus = game.steps[each.step], Menus.at(game, each.step)
        if isinstance(step.answer, Choice):
            name, words = step.answer.id, menus.describe(step.before, step.answer)
        elif isinstance(step.answer, Ruling):
            name, words = f"referee {step.answer.id}", capital(ruling_words(menus.cast, step.answer))
        elif each.why == "referee":
            name, words = "referee bonus", _("The bonus, on these dice")
        else:
            name, words = "dice", _("A way that was a secret")
        found.append(
            {"turn": step.before.turn, "why": each.why, "choice": name, "choice_text": words, "change": each.change}
        )
    return found


def the_account(review: Review, ended: bool) -> str:
    """Whole points that add up as shown: the dice take up the rounding."""
    start, own, theirs, result = (
        round(100 * each) for each in (review.start, review.own_errors, review.their_errors, review.result)
    )
    luck = result - start - own - theirs
    dice = _("the dice gave you {n}", n=luck) if luck > 0 else _("the dice took {n}", n=-luck)
    none = _("your choices cost next to nothing") if review.own_errors else _("your choices cost nothing")
    parts = [dice if luck else _("the dice came out even"), _("your choices cost {n}", n=-own) if own else none]
    parts += [_("their mistakes gave you {n}", n=theirs)] * bool(theirs)
    end = _("You finished at {n}.", n=result) if ended else _("You stand at {n}.", n=result)
    return sentences([_("You started at {n}.", n=start), sentence(all_of(parts)), end])


def review_blocks(
    game: Game, solutions: Solutions, review: Review, side: Side, numbers: Mapping[int, int]
) -> list[Block]:
    """`numbers` are the mistakes', by step."""
    by_turn = _("Your chance at the start and after each turn: {values}.", values=series(map(points, review.curve)))
    ends, title = (_("start"), _("turn {turn}", turn=len(review.curve) - 1)), game.story.title
    blocks: list[Block] = [
        Heading(
            _("Review: {title}, for {side}", title=title, side=_(THE_SIDE[side]))
            if game.options.both
            else _("Review: {title}", title=title)
        ),
        Chart(review.curve, 1.0, _("Your expected score"), ends, by_turn),
        Note(the_account(review, game.state.ending is not None)),
    ]
    if review.apart:
        rows = [
            (str(data["turn"]), str(data["choice_text"]), _(APART[each.why]), _with_sign(each.change))
            for data, each in zip(apart_as_data(game, review), review.apart, strict=True)
        ]
        blocks += [
            Note(_("These are neither luck nor skill, and are counted in where you started:")),
            Table(rows, (_("turn"), _("set apart"), _("as"), _("worth"))),
        ]
    if rolls := _rolls(game, review):
        blocks.append(Note(rolls))
    if not review.decisions:
        return [*blocks, Note(_("You had nothing to decide."))]
    advisers = {judged.step: adviser_for(game, judged, solutions) for judged in review.decisions}
    rows = [
        (
            str(each.appraisal.state.turn),
            advisers[each.step].name(each.choice),
            _(grade_of(each.loss)),
            points(each.loss, 1) * bool(each.loss),
        )
        for each in review.decisions
    ]
    tally = all_of(f"{count} {grade}" for grade, count in Counter(row[2] for row in rows).most_common())
    blocks += [
        Table(rows, (_("turn"), _("your choice"), _("grade"), _("lost"))),
        Note(_n("{count} decision: {grades}.", "{count} decisions: {grades}.", len(rows), grades=tally)),
    ]
    return [*blocks, *_mistakes(review, advisers, numbers)]


def _mistakes(review: Review, advisers: Mapping[int, Adviser], numbers: Mapping[int, int]) -> list[Block]:
    """A habit is named once, with its worst case, however often it came up."""
    by_lesson: dict[str | None, list[tuple[int, Judged]]] = defaultdict(list)
    for judged in review.mistakes:
        by_lesson[lesson_of(judged.appraisal, judged.choice)].append((numbers[judged.step], judged))
    habits, singles = list[Block](), []
    for key, found in by_lesson.items():
        if key is not None and len(found) >= HABIT:
            turns = all_of(dict.fromkeys(str(judged.appraisal.state.turn) for _number, judged in found))
            cost, lesson = points(sum(judged.loss for _number, judged in found), 1), COURSE[key]
            words = _(
                "A habit, {habit}, cost you {points} points in turns {turns}.",
                habit=_(lesson.habit),
                points=cost,
                turns=turns,
            )
            words, course = (
                sentences([words, _(lesson.principle)]),
                _("`chase-game learn {n}` practises it.", n=list(COURSE).index(key) + 1),
            )
            habits.append(Note(sentences([words, course]), words))
            found = [max(found, key=lambda each: each[1].loss)]
        singles += found
    notes: list[Block] = []
    for number, judged in sorted(singles, key=lambda each: each[0]):
        adviser, turn = advisers[judged.step], judged.appraisal.state.turn
        made = _(
            "Mistake {number}, turn {turn}: “{choice}”.", number=number, turn=turn, choice=adviser.name(judged.choice)
        )
        notes.append(Note(sentences([made, adviser.verdict(judged.choice)])))
    return notes + habits


def _with_sign(value: float) -> str:
    return "+" * (value > 0) + points(value, 1)


def _rolls(game: Game, review: Review) -> str:
    def named(roll: Rolled) -> str:
        step = game.steps[roll.step]
        assert isinstance(step.waited_for, Roll)
        what = _(ROLLS[step.waited_for.topic])
        what = _("{roll} in turn {turn}", roll=what, turn=step.before.turn) if step.before.turn else what
        return _(
            "{roll} (rolled {dice}), {luck}", roll=what, dice=series(map(str, step.answer)), luck=_with_sign(roll.luck)
        )

    ranked = sorted((roll for roll in review.rolls if abs(roll.luck) >= 0.0005), key=lambda roll: roll.luck)
    lines = [_("Luckiest: {roll}.", roll=named(ranked[-1]))] if ranked and ranked[-1].luck > 0 else []
    return "\n".join(
        lines + ([_("Unluckiest: {roll}.", roll=named(ranked[0]))] if ranked and ranked[0].luck < 0 else [])
    )
