"""The narration for a story that the English books do not suit: a plain sentence for each moment that needs one."""

from collections.abc import Mapping

from game.text.grammar import Noun, told
from game.text.messages import N_, _, _n, sentence

Nouns = Mapping[str, Noun]


def _of_actor(moment: str, who: Noun, nouns: Nouns) -> str:
    way, item = nouns.get("obstacle"), nouns.get("item")
    match moment:
        case "cleared":
            return told(who, "you get past {way}", "{who} gets past {way}", "{who} get past {way}", way=way)
        case "fumbled":
            return told(who, "you lose time at {way}", "{who} loses time at {way}", "{who} lose time at {way}", way=way)
        case "quarry_choice":
            return told(who, "you make for {way}", "{who} makes for {way}", "{who} make for {way}", way=way)
        case "cut" | "cut_alongside":
            return told(
                who, "you cut across by {way}", "{who} cuts across by {way}", "{who} cut across by {way}", way=way
            )
        case "near_miss":
            return told(
                who, "you fall short at {way}", "{who} falls short at {way}", "{who} fall short at {way}", way=way
            )
        case "push" | "pushed":
            return told(who, "you make a great effort", "{who} makes a great effort", "{who} make a great effort")
        case "drop":
            return told(who, "you drop {item}", "{who} drops {item}", "{who} drop {item}", item=item)
        case "hit":
            return told(who, "you shoot, and hit", "{who} shoots, and hits", "{who} shoot, and hit")
        case "miss":
            return told(who, "you shoot, and miss", "{who} shoots, and misses", "{who} shoot, and miss")
    return ""


def _of_quarry(moment: str, who: Noun, nouns: Nouns) -> str:
    item, place = nouns.get("item"), nouns.get("destination") or nouns["place"]
    match moment:
        case "arrive" | "destination":
            return told(who, "you come to {place}", "{who} comes to {place}", "{who} come to {place}", place=place)
        case "exit" | "flee":
            return told(who, "you make for {way}", "{who} makes for {way}", "{who} make for {way}", way=place)
        case "gains":
            return told(who, "you get {things}", "{who} gets {things}", "{who} get {things}", things=item)
        case "loses":
            return told(who, "you lose {things}", "{who} loses {things}", "{who} lose {things}", things=item)
        case "caught":
            return told(who, "you are caught", "{who} is caught", "{who} are caught")
        case "outrun":
            return told(who, "you get clear away", "{who} gets clear away", "{who} get clear away")
        case "hidden" | "evaded":
            return told(who, "you are not found", "{who} is not found", "{who} are not found")
    return ""


def _of_hunter(moment: str, who: Noun, nouns: Nouns) -> str:
    match moment:
        case "barrier_crossed" | "barrier_delayed" | "barrier_skirted":
            return _of_actor(
                {"barrier_crossed": "cleared", "barrier_delayed": "fumbled"}.get(moment, "cut"), who, nouns
            )
        case "lure_resisted" | "lure_unwanted" | "search":
            return told(who, "you do not give up", "{who} does not give up", "{who} do not give up")
        case "gave_up":
            return told(who, "you give up", "{who} gives up", "{who} give up")
    return ""


_OF_NOBODY = {
    "intro": N_("The chase is on."),
    "chance_to_hide": N_("For a moment there is a chance to hide."),
    "hide_seen": N_("The hiding place is seen."),
    "hide_tracked": N_("The tracks give the hiding place away."),
    "lie_low_fails": N_("Lying low is not enough."),
    "no_outrun": N_("Nobody gets clear away here."),
    "open_run": N_("On open ground only speed counts."),
    "fork": N_("The way divides."),
    "exit_failed": N_("It goes wrong."),
    "cornered": N_("There is no distance left, and time for just one thing."),
    "last_resort": N_("The price is paid, and the chase goes on."),
    "level": N_("Neither side gains."),
    "pulls_ahead": N_("The gap widens."),
    "overtaken": N_("The gap closes."),
}


def plainly(moment: str, nouns: Nouns) -> str:
    if moment in _OF_NOBODY:
        return _(_OF_NOBODY[moment])
    if moment == "ahead":
        return _("Further on, {hand}: {way}.", hand=nouns["hand"], way=nouns["obstacle"])
    if moment == "run_out":
        return _("That was the last of {things}.", things=nouns["item"])
    if moment in ("joins", "leaves"):
        return sentence(coming_or_going(nouns["creature"], moment == "joins"))
    of_actor = _of_actor(moment, nouns["actor"], nouns) if "actor" in nouns else ""
    return sentence(
        of_actor or _of_quarry(moment, nouns["quarry"], nouns) or _of_hunter(moment, nouns["hunter"], nouns)
    )


def coming_or_going(who: Noun, joins: bool) -> str:
    if joins:
        return _n("{who} joins the chase", "{who} join the chase", 1 + who.plural, who=who)
    return _n("{who} leaves the chase", "{who} leave the chase", 1 + who.plural, who=who)
