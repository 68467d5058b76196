"""A page can check no story, so a save plays on with the published one, if it has the same identity and numbers."""

from functools import cached_property
from typing import Any, get_args, get_origin

from game.scenario.fields import Prose
from game.scenario.merging import Merged
from game.scenario.schema import ScenarioFile
from game.scenario.source import Source
from game.scenario.story import Story, identity_of
from game.store.savefile import Played, SaveError
from game.tables import entries, is_table, keys_of
from game.text.messages import _
from game.text.safe import one_line

# Besides prose, these keys change no number.
_WORDS = {
    "format", "id", "include", "title", "language", "catalogues", "you", "author", "licence", "version", "blurb",
    "challenge", "challenges", "play_as", "one_side", "world", "name", "plural", "aliases", "forms", "pronoun",
    "body", "minutes",
    "count", "teaser", "one", "shown", "things", "parts", "narration", "extra_narration", "secret", "conscience",
}  # fmt: skip


def _numbers_in(kind: Any, value: Any) -> Any:
    """Of a file's own data, as it was written."""
    inner = [each for each in get_args(kind) if isinstance(each, type) or get_origin(each)]
    if is_table(kind) and isinstance(value, dict):
        keys = keys_of(kind)
        given = (
            (key, each) for key, each in value.items() if key in keys and key not in _WORDS and keys[key].kind != Prose
        )
        return {
            key: found
            for key, each in given
            if (found := _numbers_in(keys[key].kind, each)) != {} or key in ("pass", "fail")
        }
    if get_origin(kind) is type(value):
        found = [(key, _numbers_in(inner[-1], each)) for key, each in entries(value)]
        return found if get_origin(kind) is list else dict(found)
    return _numbers_in(inner[0], value) if inner and get_origin(kind) is not list else value


class OtherStoryError(SaveError):
    def __init__(self, message: str, identity: str) -> None:
        super().__init__(message)
        self.identity = identity


class StandingIn:
    def __init__(self, story: Story) -> None:
        self.story = story

    @cached_property
    def _numbers(self) -> object:
        return _numbers_in(ScenarioFile, Merged(self.story.source, self.story.origin).data)

    def is_this_story(self, played: Played, data: dict[str, Any]) -> bool:
        """One from before it was given an `id` is known by its title and author."""
        story = self.story
        unnamed = {key: each for key, each in story.compiled.file.items() if key != "id"}
        return identity_of(played.story, data) in (story.identity, identity_of(story.origin, unnamed))

    def __call__(self, played: Played, source: Source) -> Story:
        story = self.story
        if source.digest != story.source.digest or played.story not in (story.origin, story.whereabouts):
            data = Merged(source, played.story).data
            if not self.is_this_story(played, data):
                message = _("That is a save of another story, “{title}”.", title=one_line(str(data.get("title", ""))))
                raise OtherStoryError(message, identity_of(played.story, data))
            if _numbers_in(ScenarioFile, data) != self._numbers:
                raise SaveError(
                    _(
                        "The story's numbers have changed since that chase, so it cannot go on here. "
                        "The menu has it for download."
                    )
                )
        if (
            played.rules != story.numbers.rules
            or played.start is not None
            or played.table_unit is not None
            or played.dice == "manual"
        ):
            raise SaveError(_("That chase has other rules, dice or another start than this page can play."))
        return story
