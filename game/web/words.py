"""The page's own words, for its HTML and its scripts."""

from game.text.messages import _


def page_words() -> dict[str, str]:
    return {
        "undo": _("Undo"),
        "hint": _("Hint"),
        "map": _("Map"),
        "menu": _("Menu"),
        "close": _("Close"),
        "the_story": _("The story"),
        "your_choices": _("Your choices"),
        "the_trail": _("The trail"),
        "getting_ready": _("Getting the chase ready…"),
        "or_type": _("Or type"),
        "examples": _("look, x 2, why 1, help"),
        "go": _("Go"),
        "held": _("What you hold"),
        "endings": _("Endings"),
        "rules": _("The rules"),
        "about": _("About"),
        "save": _("Download a save"),
        "open": _("Open a save"),
        "restore": _("Go back to a save"),
        "transcript": _("Download the transcript"),
        "keep_all": _("Download all my progress"),
        "restore_all": _("Restore my progress"),
        "earlier": _("Download earlier chases"),
        "theme": _("Light or dark"),
        "size": _("Text size"),
        "keys": _("Keys: 1 to 9 choose, M is the map, H a hint and U undo."),
        "link": _("A link to these dice"),
        "licences": _("Licences"),
        "new_chase": _("A new chase"),
        "your_side": _("Your side"),
        "opponent": _("Opponent"),
        "quarry": _("quarry"),
        "hunter": _("hunter"),
        "easy": _("easy"),
        "normal": _("normal"),
        "perfect": _("perfect"),
        "begin": _("Begin"),
        "stories": _("Stories"),
        "tagline": _("Run, or hunt. The opponent rolls the same dice as you, under the same rules."),
        "found": _("Found:"),
        "sums": _("the sums"),
        "gap": _("gap"),
        "no_script": _("This story needs JavaScript to be played."),
        "from_disk": _("A browser will not run this page straight from a file. Serve its folder, with one of these:"),
        "unsaved": _(
            "This browser's storage is refused or full, so a reload would lose your place. "
            "You can play on, and download a save from the menu."
        ),
        "not_loaded": _(
            "The game could not be loaded. A part of it is missing, is wrongly served, or is blocked where this page "
            "is shown. Check your connection, and reload."
        ),
        "went_wrong": _("Something went wrong in the game. Reload the page to carry on from your last move."),
        "too_large": _("That file is too large to be a save."),
        "elsewhere": _("That save is of another story here. Open it on that story's page."),
        "no_such_story": _("The link names a story that is not here."),
        "restored": _("Your progress has been restored."),
        "not_progress": _("That file has no progress in this story."),
    }
