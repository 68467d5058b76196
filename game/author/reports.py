"""Odds, simulations and balance, in words."""

from game.author.balance import Balance, Standards
from game.author.odds import endings_table, odds_blocks
from game.author.sampling import RANDOM_GAMES
from game.author.sweep import Sweep
from game.play.simulate import Simulation
from game.scenario.story import Story
from game.screen.blocks import Block, Chart, Heading, Note, Table
from game.text.figures import points
from game.text.safe import clipped
from game.text.words import capital, counted, listing

ON_TRAILS = (
    "turns in which a plan matters",
    "slack turns, whose routes are all within half a point",
    "chances to push that are best declined",
    "chances to push that are best taken",
    "turns that begin with the gap at its limit",
    "turns in which following is right by a point",
    "turns in which a cut is right by a point",
)


def simulation_blocks(story: Story, played: Simulation, quarry: str, hunter: str, seed: int) -> list[Block]:
    setup = (
        f"{counted(played.games, 'game')} from seed {seed}, with the quarry at `{quarry}` and the hunter at `{hunter}`."
    )
    result = f"{played.mean_score:.4f} (standard error {played.standard_error:.4f}), in {played.mean_turns:.1f} turns"
    return [
        Heading(f"{story.title} · {story.numbers.rules} rules"),
        Note(f"{setup} On average the quarry scored {result}."),
        endings_table(story, played.endings),
    ]


def balance_blocks(story: Story, balance: Balance, positions: int) -> list[Block]:
    blocks = odds_blocks(story, balance.value, balance.forecast, positions)
    skill = [(name, f"{score:.3f}", points(abs(score - balance.value), 1)) for name, score in balance.skill.items()]
    blocks += [
        Heading("How much skill matters"),
        Table([("both perfect", f"{balance.value:.3f}", ""), *skill], ("play", "quarry's score", "points given away")),
        Note(
            f"The other side plays perfectly. Policies are exact; random play is sampled over {RANDOM_GAMES:,} games."
        ),
    ]
    if balance.standards:
        blocks += standards_blocks(story, balance.standards)
    if found := balance.on_trails:
        rows = [(what, "" if share is None else f"{share:.0%}") for what, share in zip(ON_TRAILS, found, strict=True)]
        blocks += [Heading("On the trails"), Table(rows, ("in perfect play", "share"))]
    if balance.uses:
        uses = [(use.what, f"{use.times:.3f}", use.verdict or "sometimes right") for use in balance.uses]
        blocks += [Heading("What perfect play uses"), Table(uses, ("choice", "times a chase", "verdict"))]
    if by_gap := balance.by_gap:
        marks = (f"{points(by_gap[index])} from {index + 1}" for index in range(0, len(by_gap), -(-len(by_gap) // 10)))
        in_words = f"The value by starting gap, in points: {', '.join(marks)}."
        blocks.append(Chart(by_gap, 1.0, "The value by starting gap, in points", ("1", str(len(by_gap))), in_words))
    return blocks


def standards_blocks(story: Story, found: Standards) -> list[Block]:
    lines = [
        f"Perfect play gains {points(found.over_widest, 1)} points over `widest`, "
        f"and {points(found.over_narrowest, 1)} over `narrowest`.",
        "(Those two policies look one turn ahead, and only at the gap.)",
        f"The best route depends on the gap in {found.turns_by_gap:.0%} of turns.",
        f"Kinds of true dilemma: {listing(found.dilemma_kinds) or 'none'}.",
        f"Routes that perfect play never takes: {listing(found.never_taken)}." * bool(found.never_taken),
        f"Landmarks and exits that are never best: {listing(found.never_best)}." * bool(found.never_best),
        *(
            f"{capital(each.exit)} is {points(each.short_by, 1)} points short at its nearest: {each.change}."
            for each in found.advice
        ),
        f"Perfect games that end before the last chapter: {found.ends_early:.1%}." * (len(story.chapters) > 1),
    ]
    blocks: list[Block] = [Heading("Dilemmas"), Note("\n".join(filter(None, lines)))]
    rows = [
        (
            clipped(f"{each.place}: {each.route}", 30),
            each.kind,
            f"{each.offers:.2f}",
            *(f"{share:.0%}" for share in (each.taken, each.right, each.wrong)),
            "true" * each.is_true,
        )
        for each in found.routes
    ]
    key = "`dealt` is times a chase. `right` and `wrong` are by 2 points or more, and a true dilemma has 15% of each."
    return (
        [*blocks, Table(rows, ("route", "kind", "dealt", "taken", "right", "wrong", "dilemma")), Note(key)]
        if rows
        else blocks
    )


def sweep_blocks(story: Story, sweep: Sweep, target: float | None) -> list[Block]:
    rows = [(f"{setting:g}", f"{value:.3f}", "now" * (setting == sweep.now)) for setting, value in sweep.values.items()]
    blocks: list[Block] = [Heading(f"{story.title} · {sweep.key}"), Table(rows, ("setting", "value", ""))]
    if sweep.nearest is not None:
        value = sweep.values[sweep.nearest]
        blocks.append(Note(f"Nearest to {target:g}: {sweep.key} = {sweep.nearest:g}, for a value of {value:.3f}."))
        if not min(sweep.values.values()) - 0.005 <= (target or 0) <= max(sweep.values.values()) + 0.005:
            blocks.append(Note("This number alone cannot reach the target. Try another."))
    return blocks
