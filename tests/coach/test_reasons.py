"""Every figure in a reason, against the engine and the solver."""

import re
from collections import Counter

import pytest

from game.coach.judge import appraise
from game.rules.events import Checked, Contested, GapMoved, MoraleRolled
from game.rules.state import Choice
from game.story.advice import Adviser
from game.story.figures import percent, points, signed
from game.story.narrator import Narrator
from tests.support.generate import generated
from tests.support.tools import finished


def rolled(rules, state, dice, kind):
    events = []
    after = rules.roll(state, dice, events)
    return after, [event for event in events if isinstance(event, kind)]


def share(rules, state, kind, test):
    """How often an event passes a test, over every face of a roll of one or two dice."""
    faces = [range(1, die.high + 1) for die in rules.waits_for(state).dice]
    throws = [(a,) for a in faces[0]] if len(faces) == 1 else [(a, b) for a in faces[0] for b in faces[1]]
    return sum(test(rolled(rules, state, dice, kind)[1][0]) for dice in throws) / len(throws)


def turn_figures(solution, state, choice, reply=None):
    """Found by playing the choice, and the best reply, through the engine."""
    rules, gives_up = solution.rules, 0
    state = rules.choose(state, choice, [])
    if state.phase == "morale":
        gives_up = share(rules, state, MoraleRolled, lambda roll: roll.gave_up)
        state = state.at("reply")
    if state.phase == "reply":
        state = rules.choose(state, reply or solution.best(state, rules.waits_for(state)), [])
    size = len(rules.waits_for(state).dice)
    outcomes = [rolled(rules, state, (face,) * size, Checked) for face in range(1, 21)]
    fails = [sum(not checks[side].passed for _, checks in outcomes) / 20 for side in (0, 1)]
    after = outcomes[9][0]
    (moved,) = rolled(rules, after, (1, 1), GapMoved)[1]
    return {
        "quarry_check": 1 - fails[0] ** (1 + state.move.push),
        "hunter_check": 1 - fails[1] ** (1 + state.reply.push),
        "lead": moved.lead,
        "detour": moved.detour,
        "lure": gives_up,
        "stamina": state.stage.stamina,
        "hunter_stamina": state.stage.hunter_stamina,
        "held": state.stage.held,
    }


def check_turn(solution, state, choices, part, clause):
    better, worse = (turn_figures(solution, state, choice)[part.topic] for choice in choices)
    if part.topic in ("quarry_check", "hunter_check", "lure"):
        assert re.findall(r"<?\d+%", clause) == [percent(better), percent(worse)]
        assert better != worse or "push" in clause
    elif part.topic == "lead":
        assert f"by {signed(better) if better else 0}, not {signed(worse) if worse else 0}" in clause
    elif part.topic == "held":
        assert all(f"still have the {name}" in clause for name in better - worse)
        assert all(f"without the {name}" in clause for name in worse - better) and better != worse
    elif part.topic == "detour":
        follow = turn_figures(solution, state, choices[not better], Choice("follow"))["hunter_check"]
        assert re.findall(r"\d+%?", clause) == [*[percent(follow)] * (state.phase == "route"), str(better or worse)]
        assert clause.startswith(("on the other way", "following saves")) == (not better)
    else:
        assert re.findall(r"\d+", clause) == [str(better), str(worse)]


def hiding_chance(solution, state):
    """By walking the rolls until the quarry is hidden or has to run on."""
    if state.phase not in ("lie_low", "stealth", "tracking"):
        return float(state.ending in ("hidden", "evaded"))
    outcomes = solution.outcomes(state, solution.rules.waits_for(state))
    return sum(chance * hiding_chance(solution, after) for after, chance in outcomes.items())


def check_other(solution, state, choices, part, clause):
    rules, scenario = solution.rules, solution.rules.scenario
    afters = [rules.choose(state, choice, []) for choice in choices]
    percents = re.findall(r"<?\d+%", clause)
    if part.topic == "hiding":
        trying, running = afters[:: -1 if choices[0].verb == "run" else 1]
        assert percents == [percent(hiding_chance(solution, trying))]
        assert f"running on is worth {points(solution.value(running), 1)}" in clause
        assert re.findall(r"scores (\d+)", clause) == [
            points(scenario.score(rules.hiding_ends_as(state), state.stage.held))
        ]
    elif part.topic == "risk":
        checked = [after for after in afters if after.phase == "exit_check"]
        assert percents == [percent(share(rules, each, Checked, lambda check: not check.passed)) for each in checked]
        left = [points(solution.value(rules.roll(each, (1,), [])), 1) for each in checked]
        assert re.findall(r"leaving ([\d.]+)", clause) == left
    elif part.topic == "crossing":
        crossing = next(after for after in afters if after.phase == "barrier_check")
        barrier = rules.exit_taken(state).barrier
        assert percents == [percent(share(rules, crossing, Checked, lambda check: check.passed))]
        assert f"{barrier.delay} otherwise" in clause and f"adds {barrier.around} to the gap for certain" in clause
        results = ([rules.roll(each, (die,), []) for die in (20, 1)] if each is crossing else [each] for each in afters)
        left = [points(1 - solution.value(result), 1) for pair in results for result in pair]
        assert re.findall(r"leaving ([\d.]+)", clause) == left
    elif part.topic == "bonus":
        contests = [
            after._replace(phase="contest", reply=after.reply if state.phase != "drop" else Choice("keep"))
            for after in afters
        ]
        bonuses = [rolled(rules, each, (1, 1), Contested)[1][0].bonuses[state.phase != "drop"] for each in contests]
        assert re.findall(r"[+−]\d+", clause) == list(map(signed, bonuses))
    elif part.topic == "shot":
        side = "quarry" if state.phase == "shoot" else "hunter"
        needs = max(rules.party(side, state.stage.present).shot_difficulty, 2)
        assert percents == [percent((21 - needs) / 20)]
    elif part.topic == "destination":
        scores = [rules.score(rules.roll(after, (1,), [])) for after in afters]
        assert re.findall(r"\d+", clause) == list(map(points, scores))
    elif part.topic == "held":
        assert all(f"the {choice.item}" in clause for choice in choices if choice.item)
    elif state.phase == "open":
        check_open(rules, state, choices, afters, part, clause)
    else:
        check_exit(solution, state, choices, part, clause)


def check_open(rules, state, choices, afters, part, clause):
    if part.topic == "lure":
        chances = [share(rules, a, MoraleRolled, lambda r: r.gave_up) if a.phase == "morale" else 0 for a in afters]
        assert re.findall(r"<?\d+%", clause) == list(map(percent, chances))
    else:
        leads = [rules.lead(state.stage.without(choice.item)) for choice in choices]
        assert re.findall(r"[+−]?\d+", clause) == [signed(lead) if lead else "0" for lead in leads]


def average_chances(rules, state, stage):
    """Each side's share of passes over every route of a place and every roll."""
    place = rules.scenario.places.get(stage.place)
    if place is None or place.length == 0 or place.setting == "open":
        return []
    turns = [
        state._replace(phase="checks", stage=stage, routes=(die,), move=Choice("route", 0), reply=Choice("follow"))
        for die in range(1, 21)
    ]
    checks = [rolled(rules, turn, (face, face), Checked)[1] for turn in turns for face in range(1, 21)]
    return [percent(sum(pair[side].passed for pair in checks) / 400) for side in (0, 1)]


def check_exit(solution, state, choices, part, clause):
    scenario = solution.rules.scenario
    ways = [scenario.places[state.stage.place].exits[choice.slot] for choice in choices]
    if part.topic == "gap":
        assert re.findall(r"[+−]?\d+", clause) == [signed(n) if (n := way.outcome.gap_change) else "0" for way in ways]
    elif part.topic == "barrier":
        barriers = [way.barrier for way in ways if way.barrier and way.outcome.to in scenario.places]
        assert re.findall(r"adds (\d+)", clause) == [str(barrier.delay) for barrier in barriers]
    elif part.topic == "ground":
        values, averages = [], []
        for way, (stage, _) in zip(ways, (part.better, part.worse), strict=True):
            assert stage.place == way.outcome.to
            averages += average_chances(solution.rules, state, stage)
            entered = state._replace(stage=stage, phase="exit")  # at the start of any place, the table has its value
            values.append(
                solution.value(entered) if stage.place in scenario.places else scenario.score(stage.place, stage.held)
            )
        assert re.findall(r"\d+%", clause) == averages
        assert re.findall(r"worth ([\d.]+)", clause) == [points(value, 1) for value in values]
    else:
        changed = {
            name
            for way in ways
            for name in way.outcome.gains | way.outcome.loses | way.outcome.joins | way.outcome.leaves
        }
        assert part.topic == "kit"
        assert "stamina" in clause or any(name[:3] in clause for name in changed)


def test_every_figure_in_a_reason_is_true():
    topics, decisions = Counter(), 0
    for seed in range(260):
        story = generated(seed // 2, ("routes", "routes", "routes", "quick", "routes", "save")[seed // 2 % 6])
        for run in range(3):
            game = finished(story, ("quarry", "hunter")[seed % 2], run)
            solution, narrator = game.solving.result(), Narrator(game)
            for index in game.decisions():
                narrator.catch_up(index)
                step = game.steps[index]
                adviser = Adviser(narrator, solution, appraise(solution, step.before, step.waited_for))
                assert adviser.nudge()
                for worse in [choice for choice in step.waited_for.choices if adviser.appraisal.loss(choice)][-3:]:
                    decisions += 1
                    topics.update(check_reason(solution, adviser, step.before, worse))
    assert decisions > 2000
    assert len(topics) == 18, topics


def check_reason(solution, adviser, state, worse):
    choices = (adviser.appraisal.best, worse)
    values = [solution.value(solution.rules.choose(state, choice, [])) for choice in choices]
    margin = (values[0] - values[1]) * (1 if adviser.side == "quarry" else -1)
    parts, reason = adviser.parts(worse), adviser.reason(worse)
    assert sum(part.gain for part in parts) == pytest.approx(margin, abs=1e-7) and margin > 0
    assert f"by {points(margin, 1)} points" in reason or margin < 0.0005
    for part in parts:
        clause = adviser.clause(part)
        (check_turn if state.phase in ("route", "reply") else check_other)(solution, state, choices, part, clause)
        if len(parts) > 1 and abs(part.gain) >= max(margin / 9, 0.001):
            assert f"\n{'+' * (part.gain > 0)}{points(part.gain, 1)} as {clause}." in reason
    shown = [float(line.split()[0].replace("−", "-")) for line in reason.split("\n")[1:]]
    assert not shown or sum(shown) == pytest.approx(100 * margin, abs=0.05 * (len(shown) + 1))
    return [part.topic for part in parts]
