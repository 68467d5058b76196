"""Typed text as words, and the words that the parser knows in the language that is being spoken."""

import re
import unicodedata
from functools import lru_cache
from importlib import import_module

from game.text.messages import _, _p, spoken

MOST_TYPED = 500


def words_of(text: str) -> list[str]:
    """Lower-case words and numbers, with their accents."""
    text = unicodedata.normalize("NFKC", text[:MOST_TYPED]).casefold().replace("’", "'")
    return re.findall(r"\d+|[^\W\d_]+n't|(?:[^\W\d_]|[\u0300-\u036f])+|[^\x00-\xbf\u2000-\u206f\s]", text)


@lru_cache(maxsize=10_000)
def bare(word: str) -> str:
    """Without accents, so that `rio` finds "Río"."""
    return "".join(char for char in unicodedata.normalize("NFKD", word) if not unicodedata.combining(char)) or word


def is_slip_for(typed: str, word: str) -> bool:
    """Two letters swapped, or one left out of a long word."""
    swaps = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(1, len(word) - 1))
    gaps = (word[:at] + word[at + 1 :] for at in range(1, len(word) - 1))
    return typed[:1] == word[:1] and ((len(word) > 3 and typed in swaps) or (len(word) > 5 and typed in gaps))


# The Snowball stemmers, by the tags of their languages.
_STEMMERS = dict(
    each.split(":")
    for each in "ar:arabic ca:catalan da:danish de:german el:greek en:english es:spanish eu:basque fi:finnish "  # noqa: SIM905
    "fr:french ga:irish hi:hindi hu:hungarian id:indonesian it:italian lt:lithuanian nb:norwegian nl:dutch "
    "no:norwegian pt:portuguese ro:romanian ru:russian sr:serbian sv:swedish ta:tamil tr:turkish".split()
)


def stemmer_name(tag: str) -> str | None:
    return _STEMMERS.get(tag.partition("-")[0].casefold())


@lru_cache(maxsize=20_000)
def _stem(word: str, name: str | None) -> str:
    if name is None:
        return bare(word)
    word = re.sub(r"(?<=[la])ves$", "f", word) if name == "english" else word
    stemmer = getattr(import_module(f"snowballstemmer.{name}_stemmer"), f"{name.capitalize()}Stemmer")
    return bare(str(stemmer().stemWord(word)))


def stem(word: str) -> str:
    return _stem(word, stemmer_name(spoken().tag))


def _set(words: str) -> frozenset[str]:
    return frozenset(map(bare, words_of(words) if len(words) < MOST_TYPED else words.casefold().split()))


def _groups(words: str) -> list[frozenset[str]]:
    return [_set(group) for group in words.split(",")]


class Vocabulary:
    """Each list is a message, so that a language has its own. All are without accents."""

    def __init__(self) -> None:
        # These say nothing of which choice is meant.
        self.filler = _set(
            _p(
                "typed: filler",
                "a an the and then to for by with at on into of in i my please now just it them him her me us we you "
                "your his its their this that there here ll m s d so ok okay well do am is be all some about teh",
            )
        )
        self.neutral = _set(
            _p(
                "typed: words for going, which suit any way",
                "go take try route option number one choice way path choose pick use make head get move run going "
                "continue "
                "straight let lets want would like will quickly fast again cross walk enter follow flee escape dash "
                "race "
                "hurry rush sprint bolt travel turn drive ride fly steer sail brave risk attempt pass leave exit stay "
                "carry press proceed chase pursue select reach find visit seek aim lead bring keep start begin slip "
                "march "
                "sneak creep scurry scamper stick stop pause lane side ground using outside inside manage",
            )
        )
        self.polite = _set(
            _p(
                "typed: verbs that suit any exchange",
                "give show offer tell say warn call pay accept agree send hand open play swing glide",
            )
        )
        self.toward = _set(
            _p(
                "typed: prepositions that say little",
                "up down out off across along through past toward towards onto from via away behind",
            )
        )
        # A choice that goes by one of these is not meant by a word of another.
        self.ways_past = _groups(_p("typed: ways past a thing", "over,under beneath below,around round"))
        self.negations = _set(
            _p(
                "typed: negations",
                "no not never don't dont won't wont can't cant cannot avoid without except skip nor neither instead "
                "unless maybe",
            )
        )
        self.asking = _set(
            _p(
                "typed: words that begin a question",
                "what whats why how where who which when is are can could should would shall does did will may might "
                "if",
            )
        )
        self.pushing = _set(_p("typed: pushing", "push pushing pushed stamina"))
        self.effort = _set(_p("typed: words that go with a push", "spend hard harder point extra"))
        self.dropping = _set(
            _p(
                "typed: dropping",
                "drop dropping throw toss discard abandon dump ditch give feed leave fling hurl jettison lose chuck",
            )
        )
        self.shedding = _set(_p("typed: dropping, with off or down", "take push kick shove tip cast put lay let"))
        self.keeping = _set(_p("typed: keeping", "keep keeping hold hang retain carry clutch"))
        # A catalogue may have the words that are shown, and sent by a page's buttons, but not those that are typed.
        self.yes = _set(_p("typed: yes", "yes y")) | {"yes", "y", bare(_("yes").casefold())}
        self.no = _set(_p("typed: no", "no n")) | {"no", "n", bare(_("no").casefold())}
        self.ordinals = _groups(_p("typed: first to fourth", "first one,second two,third three,fourth four"))
        self.last = _set(_p("typed: the last choice", "last final"))
        self.lanes = _groups(_p("typed: the three lanes", "left,middle centre center,right"))
        self.onward = _set(_p("typed: straight on", "straight ahead forward forwards stay same"))
        self.going_on = _set(_p("typed: carrying on", "on onward onwards going running moving"))
        self.where = _set(_p("typed: words that begin a place", "in under behind among inside at off over into"))
        self.alike = _groups(
            _p(
                "typed: words that mean the same",
                "run sprint dash race hurry rush gallop speed,duck crouch stoop crawl bend dive,"
                "jump leap vault hop spring hurdle bound,climb scale clamber scramble ascend mount,"
                "dodge weave swerve sidestep evade,swim wade ford paddle splash plunge dive,"
                "squeeze wriggle crawl slip worm thread,balance tiptoe edge teeter,shoot fire loose,hide conceal,"
                "cut shortcut intercept,follow chase pursue after,hill slope rise bank incline,"
                "bog marsh fen swamp moss mire,"
                "stream brook creek river beck burn,ledge shelf,crack cleft crevice,rocks stones scree gravel,"
                "bread loaf,"
                "road lane street track,wood woods forest trees,lake mere pond pool,ravine gully chasm gorge,"
                "lamp lantern,"
                "pack bag rucksack,updraught updraft thermal,throw toss fling hurl chuck,"
                "sorry apologise apologize pardon,"
                "free release untie rescue save,lure lead draw,grab snatch fetch seize,ask question,"
                "kick boot tip topple upset,"
                "surrender yield,drain ditch dyke channel canal,drop dump discard abandon jettison lose toss,"
                "break smash shatter,cup goblet,ford river,escape flee leave,cliff crag scar precipice,plate silver",
            )
        )
        self.idioms = [
            each.split("=")
            for each in _p(
                "typed: phrases, and what they come to",
                "give it everything=push,giving it everything=push,with everything=push,with all my strength=push,"
                "with all your strength=push,with all my might=push,give it my all=push,give it your all=push,"
                "as hard as i can=push,as hard as you can=push,no push=,without pushing=,without a push=,"
                "how do i play=help,how to play=help,get rid of=drop,let go of=drop,drop nothing=keep,"
                "give up=surrender,leg it=run,try harder=push,show me the=,take back=undo,can i undo=undo",
            ).split(",")
            if each.count("=") == 1
        ]
        self.weak = self.filler | self.toward


def vocabulary() -> Vocabulary:
    return _vocabulary(spoken().tag, id(spoken().messages))


@lru_cache(maxsize=2)
def _vocabulary(tag: str, catalogue: int) -> Vocabulary:
    return Vocabulary()
