"""Typed text as words, and the English that the parser knows."""

import re
import unicodedata

MOST_TYPED = 500


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


FILLER = _set("a an the and then to for by with at on into go take try i my please route option number one")
# These mean something only when nothing else tells two choices apart.
WEAK = FILLER | _set(
    "of in up down out off over under across along through past round around toward towards onto from via it them him "
    "her me us we you your his its their this that there here way path now just ll m s let lets want will would like "
    "choose pick use make head keep get move run going continue straight again quickly fast ok okay so well do am "
    "is be all"
)
MOTION = _set(
    "cross walk enter follow flee escape dash race hurry rush sprint bolt travel turn drive ride fly steer sail brave "
    "risk attempt pass leave exit stay carry press proceed chase pursue select reach find visit seek aim lead bring "
    "give show offer tell say warn call pay accept agree send hand open play start begin swing slip march glide"
)
VAGUE = _set("nothing anything everything something nobody anybody everybody somebody none")
KINDS = {
    "run": _set("sprint dash race hurry rush gallop speed"),
    "duck": _set("crouch stoop crawl bend dive"),
    "jump": _set("leap vault hop spring hurdle bound"),
    "climb": _set("scale clamber scramble ascend mount"),
    "dodge": _set("weave swerve sidestep evade"),
    "swim": _set("wade ford paddle splash plunge dive"),
    "squeeze": _set("wriggle crawl slip worm thread"),
    "balance": _set("tiptoe edge teeter"),
    "shoot": _set("fire loose"),
    "hide": _set("conceal"),
    "cut": _set("shortcut intercept"),
    "follow": _set("chase pursue after"),
}
_ALIKE = (
    "hill slope rise bank incline", "bog marsh fen swamp moss mire", "stream brook creek river beck burn",
    "ledge shelf", "crack cleft crevice", "rocks stones scree gravel", "bread loaf", "road lane street track",
    "wood woods forest trees", "lake mere pond pool", "ravine gully chasm gorge", "lamp lantern", "pack bag rucksack",
    "updraught updraft thermal",
)  # fmt: skip
ALIKE = {word: _set(group) for group in _ALIKE for word in group.split()}
NEGATIONS = _set(
    "no not never don't dont won't wont can't cant cannot avoid without except skip nor neither instead unless maybe"
)
ASKING = _set("what whats why how where who which when is are can could should would shall does did will may might if")
ORDINALS = {"first": "1", "second": "2", "third": "3", "fourth": "4", "one": "1", "two": "2", "three": "3", "four": "4"}
PUSHING = _set("push pushing pushed stamina")
_IDIOMS = {
    r"\b(giv(e|ing) it|with) (everything|(my|your) all|all (my|your) (strength|might))\b": "push",
    r"\bas hard as (i|you) can\b": "push",
    r"(?<=\w),? (no|without( a)?) push(ing)?\W*$": "",
    r"^\s*how (do i|to) play\W*$": "help",
}
KEEPING = _set("keep keeping hold hang retain carry clutch")
DROPPING = _set("drop dropping throw toss discard abandon dump ditch give feed leave fling hurl jettison")


def words_of(text: str) -> list[str]:
    """Lower-case words and numbers, with their accents."""
    text = unicodedata.normalize("NFKC", text[:MOST_TYPED]).casefold().replace("’", "'")
    return re.findall(r"\d+|[^\W\d_]+n't|(?:[^\W\d_]|[\u0300-\u036f])+|[^\x00-\x7f\u2000-\u206f\s]", text)


def bare(word: str) -> str:
    """Without accents, so that `rio` finds "Río"."""
    return "".join(char for char in unicodedata.normalize("NFKD", word) if not unicodedata.combining(char)) or word


def stem(word: str) -> str:
    """Roughly, so that `swimming` finds "swim" and `wolf` finds "wolves"."""
    short = re.sub(r"(?<=...)(ing|ed|es|s|e)$", "", re.sub(r"ves$", "f", bare(word)))
    return re.sub(r"(.)\1$", r"\1", short)


def plainer(text: str) -> str:
    """With the usual turns of phrase put in the parser's own words."""
    for idiom, meaning in _IDIOMS.items():
        text = re.sub(idiom, meaning, text[:MOST_TYPED], flags=re.IGNORECASE)
    return text


def is_slip_for(typed: str, word: str) -> bool:
    """Two letters swapped, or one left out of a long word."""
    swaps = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(1, len(word) - 1))
    gaps = (word[:at] + word[at + 1 :] for at in range(1, len(word) - 1))
    return typed[:1] == word[:1] and ((len(word) > 3 and typed in swaps) or (len(word) > 5 and typed in gaps))
