"""What a player has found in a story, and what is left."""

from game.narration.cast import Cast
from game.narration.situation import Situation
from game.narration.voice import Voice
from game.play.game import Game, Options
from game.rules.stage import SIDES, Side
from game.scenario.conditions import all_hold
from game.scenario.schema import ChallengeTable, EndingTable
from game.scenario.story import Story
from game.screen.blocks import Block, Diagram, Heading, Note, Passage
from game.store.record import Record, known_as
from game.text.messages import _, all_of, aside, sentence


def side_for(story: Story, challenge: ChallengeTable) -> Side:
    """The story's own side, unless the challenge names the other."""
    return next((side for side in SIDES if f"{side}.you" in challenge.when), story.file.play_as)


def challenges_met(game: Game) -> list[str]:
    """By a finished game, from its story's own start."""
    story, options = game.story, game.options
    if options.start or options.both:
        return []
    facts, challenges = Situation.after(game).facts(), story.file.challenges.items()
    return [name for name, each in challenges if side_for(story, each) == options.side and all_hold(each.when, facts)]


def written_endings(story: Story) -> dict[str, EndingTable]:
    """In the order that the gallery numbers them."""
    return {**story.file.destinations, **story.file.endings}


def gallery(story: Story, record: Record) -> list[Block]:
    cast, file, found = Cast(story, None), story.file, record.found_in(known_as(story))
    endings, written = record.endings_found(known_as(story)), written_endings(story)
    lines = [
        (f"{number:>3}  ", cast.ending(name))
        if name in endings
        else (f"{number:>3}  ? ", table.teaser or _("Not yet found."))
        for number, (name, table) in enumerate(written.items(), 1)
    ]
    tally = _("Endings found: {n} of {all}.", n=len(endings & written.keys()), all=len(written))
    blocks: list[Block] = [Heading(story.title), Note(tally), *[Diagram(lines)] * bool(lines)]
    landmarks = {
        story.way_key(name, row.route): cast.obstacle(story.row(name, row.route)).name
        for name, place in story.numbers.places.items()
        for row in place.rows
    }
    if landmarks:
        met = [name for key, name in landmarks.items() if key in found.ways]
        blocks.append(
            Note(
                sentence(
                    aside(_("Landmarks met: {n} of {all}", n=len(met), all=len(landmarks)), all_of(dict.fromkeys(met)))
                )
            )
        )
    if file.challenges:
        feats = [
            ("  [x] " if name in found.challenges else "  [ ] ", each.name) for name, each in file.challenges.items()
        ]
        blocks += [Note(_("Challenges:")), Diagram(feats)]
    return blocks


def ending_again(story: Story, record: Record, name: str | None) -> list[Block]:
    if name is None or name not in record.endings_found(known_as(story)):
        return [Note(_("That ending has not been found yet."))]
    cast = Cast(story, story.file.play_as)
    table, scene = story.file.ending(name), record.found_in(known_as(story)).scenes.get(name)
    # A record of format 1 kept no scenes, so the ending is told as it would be with nothing changed.
    scene = scene or Voice(Situation(cast), Options(story.file.play_as, 0)).read(table.text if table else ())
    return [Heading(cast.ending(name)), Passage(scene, has_markup=story.file.format > 1)]
