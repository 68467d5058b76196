"""A typed line to a command, or to one of a menu's options. When in doubt, it asks."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from game.parser.bags import BEGUN, MENTIONED, fit
from game.parser.commands import COMMANDS, Command, Refusal, command_in, question_in, typed_as, verb_in
from game.parser.readings import CLEARLY, ENOUGH, Reading, Scorer, is_sure, ranked, rivals
from game.parser.words import bare, vocabulary, words_of
from game.screen.blocks import Menu
from game.text.messages import _, aside, one_of, sentences
from game.text.safe import quoted
from game.text.words import nearest


class Unsure(NamedTuple):
    """It is offered for a yes."""

    reading: Reading
    message: str


def plainer(text: str) -> list[str]:
    """Its words, with the usual turns of phrase put in the parser's own."""
    line = f" {' '.join(words_of(text))} "
    for idiom, meaning in vocabulary().idioms:
        line = line.replace(f" {idiom.strip()} ", f" {meaning} ") if line.strip() != idiom.strip() or meaning else line
    return line.split()


def numbered(menu: Menu, option: int) -> str:
    return aside(str(option + 1), menu.options[option].label)


def not_understood(menu: Menu) -> str:
    return _("Type a number from 1 to {count}, or `help`.", count=len(menu.options))


def settle(
    text: str, words: Sequence[str], readings: Sequence[Reading], scorer: Scorer, commands: Collection[str]
) -> Command | Reading | Unsure | Refusal:
    """What to make of a line's readings, which are ranked."""
    menu, first, known = scorer.menu, readings[0], scorer.words
    shown = frozenset() if first.option is None else scorer.bags[first.option].shown
    is_label = first.option is not None and scorer.is_label(words, first.option)
    command = command_in(text, commands) or command_in(" ".join(words), commands)
    is_a_deed = bool(re.match(r"(?i)(save|help) (the|my) \w{3}", text.strip())) and first.evidence >= ENOUGH
    # `talk to Tib` is not "Lie down, and talk": the label must begin so, or have more of the line.
    is_only_names = set(words[1:]) - known.weak <= set(scorer.names) - shown
    is_its_own = first.option is not None and (scorer.labels[first.option][:1] == [*words[:1]] or not is_only_names)
    is_claimed = is_a_deed or (
        len(words) > 1 and words[0] in shown and is_its_own and is_sure(readings) and len(words[0]) > 1
    )
    if command and not is_claimed and not (is_label and len(words[0]) > 1):
        return command
    if not words or (re.search(r"-\s*\d|\d[.,]\d", text) and not is_label):
        return Refusal("unknown", not_understood(menu))
    if is_label:
        return first
    answered = [at for at, bag in enumerate(scorer.bags) if words[0] in bag.others & (known.yes | known.no)]
    if len(answered) == 1 and re.match(r"\s*\w+\s*[,.!]", text) and not text.rstrip().endswith("?"):
        return Reading(answered[0])  # "no, save my strength"
    in_a_game = "look" in commands
    if text.rstrip().endswith("?") or (bare(words[0]) in known.asking and words[0] not in shown):
        return (in_a_game and question_in(words)) or _question(words, scorer, in_a_game)
    if any((bare(word) in known.negations or word.endswith("n't")) and word not in shown for word in words) and not (
        len(words) == 1 and is_sure(readings)
    ):
        return Refusal("unsure", _("Nothing was done. Say what to do, rather than what not to."))
    verb = verb_in(words) if in_a_game else None
    is_own_verb = (
        first.option is not None
        and verb is not None
        and fit(next(w for w in words if w not in ("go", "i", "please") or w == words[-1]), scorer.bags[first.option])
        > BEGUN
    )
    choice = None if first.option is None else menu.options[first.option].choice
    is_about_an_item = choice is not None and choice.verb == "drop"  # to wear a thing is not to drop it
    if (
        verb
        and not is_own_verb
        and (verb.name == "examine" or not verb.argument or first.evidence < ENOUGH or is_about_an_item)
    ):
        return verb
    if len(words) > 1 and _is_another_deed(words[0], first, scorer):
        return _in_doubt(words, readings, scorer, commands)
    if (first.option is None and first.bonus and not first.strange) or (
        is_sure(readings) and (not verb or is_own_verb)
    ):
        return first
    return _in_doubt(words, readings, scorer, commands)


def _is_another_deed(verb: str, reading: Reading, scorer: Scorer) -> bool:
    """`take tib` is not "Ask Tib", when another choice says `take`."""
    if reading.option is None or verb in scorer.bags[reading.option].names or verb in scorer.words.filler:
        return False
    is_speech = verb_in(scorer.labels[reading.option][:1]) == Command("talk")
    return is_speech and verb_in([verb]) != Command("talk") and any(verb in bag.shown for bag in scorer.bags)


def _question(words: Sequence[str], scorer: Scorer, in_a_game: bool) -> Command | Refusal:
    """`should I swim?` is answered with what that would do."""
    known = scorer.words
    idle = known.asking | known.negations | known.pushing.difference(*(bag.shown for bag in scorer.bags))
    about = ranked(scorer.read([word for word in words if bare(word) not in idle]))
    about = sorted((each for each in about if each.option is not None), key=lambda each: -each.evidence)
    if (
        in_a_game
        and about[0].evidence >= ENOUGH
        and all(each.evidence < about[0].evidence - CLEARLY for each in about[1:])
    ):
        return Command("examine", str((about[0].option or 0) + 1))
    return Refusal("unsure", _("That sounds like a question, so nothing was done. Try `examine`, `map` or `hint`."))


def _in_doubt(
    words: Sequence[str], readings: Sequence[Reading], scorer: Scorer, commands: Collection[str]
) -> Command | Unsure | Refusal:
    menu, digits = scorer.menu, [word for word in words if word.isdecimal()]
    likely = [each for each in readings if each.option is not None and each.evidence >= MENTIONED]
    if len(digits) == 1 and not any(each.evidence >= 1 for each in likely):
        return Refusal(
            "illegal",
            _(
                "There is no choice {number}. Pick from 1 to {count}.",
                number=quoted(digits[0]),
                count=len(menu.options),
            ),
        )
    if not likely:
        if (stranger := next(iter(readings[0].strange), None)) is None:
            return Refusal("unknown", not_understood(menu))
        known = [
            *map(typed_as, commands),
            *sorted({word for bag in scorer.bags for word in bag.names} - scorer.words.weak),
        ]
        begun = [name for name in map(typed_as, commands) if name.startswith(stranger)]
        if len(words) == len(begun) == 1 and len(stranger) > 2 and (command := command_in(begun[0], commands)):
            return command
        advice = (
            _("Did you mean {word}?", word=one_of(map(quoted, close)))
            if (close := begun or list(filter(None, [nearest(stranger, known)])))
            else not_understood(menu)
        )
        return Refusal("unknown", sentences([_("Nothing here is called {word}.", word=quoted(stranger)), advice]))
    if len(options := list(dict.fromkeys(each.option or 0 for each in rivals(likely)))) > 1:
        meanings = one_of(numbered(menu, each) for each in sorted(options))
        return Refusal("ambiguous", _("That could mean {choices}. Which?", choices=meanings))
    first = likely[0]
    unknown = [
        word for word in first.strange if not any(fit(word, bag) for bag in scorer.bags) and not word.isdecimal()
    ]
    doubt = _("I cannot place {word} here.", word=quoted(unknown[0])) if unknown else ""
    return Unsure(first, sentences([doubt, _("Do you mean {choice}?", choice=numbered(menu, first.option or 0))]))


def understand(text: str, menu: Menu, commands: Collection[str] = tuple(COMMANDS)) -> Command | int | Refusal:
    """For a menu with no tricks: a command, or the index of an option."""
    scorer, words = Scorer(menu), plainer(text)
    match found := settle(text, words, ranked(scorer.read(words)), scorer, commands):
        case Reading():
            return Refusal("unknown", not_understood(menu)) if found.option is None else found.option
        case Unsure():
            return Refusal("unsure", found.message)
    return found
