"""What is missing from a story's catalogue, or wrong in it."""

import re
from functools import partial

from game.author.translating import game_messages, own_catalogue
from game.scenario.languages import STORY, language_for, words_in
from game.scenario.problems import Problem
from game.scenario.story import Story
from game.text.messages import CONTEXT, FIELD
from game.text.safe import quoted
from game.text.template import PRONOUNS
from game.text.words import counted, listing, suggestion


def catalogue_warnings(story: Story) -> list[Problem]:
    from game.scenario.check.catalogues import forms_of, refusal, story_entries, translated, wrong_fields

    found, originals = list[Problem](), story_entries(story.compiled.file)
    known = {
        "name",
        "bare",
        "owner",
        *PRONOUNS,
        *(path[-1] for path, _text in words_in(story.compiled.file) if path[-2:-1] == ("forms",)),
    }
    for tag in dict.fromkeys([story.file.language, *story.compiled.catalogues]):
        file, catalog = own_catalogue(story, tag) or (story.origin, None)
        warn = partial(refusal, file, severity="warning")
        strings = [(each, " ".join(forms_of(each.string))) for each in (translated(catalog) if catalog else ())]
        forms = known.union(*(re.findall(r"(\w+)=", string) for _message, string in strings))
        for message, string in strings:
            original = originals.get(message.context or "")
            for form in {form for _name, form in FIELD.findall(string) if form and "{{" not in string} - forms:
                found.append(
                    warn(
                        message.lineno, f"No name has a form called {quoted(form)}.{suggestion(form, map(str, forms))}"
                    )
                )
            if not (message.context or "").startswith(STORY):
                if wrong := sorted(wrong_fields(message)):
                    fields = listing(quoted("{" + each + "}") for each in wrong)
                    found.append(
                        warn(message.lineno, f"This has the wrong placeholders ({fields}), so the English is used.")
                    )
            elif not original or original[1].split() != forms_of(message.id)[0].split():
                cause = "has changed since it was translated" if original else "is no longer in the story"
                found.append(
                    warn(message.lineno, f"The line {quoted((message.context or '').removeprefix(STORY))} {cause}.")
                )
        language = language_for(tag, story.compiled.catalogues)
        missing = [
            each.one
            for each in game_messages()
            if (each.context + CONTEXT if each.context else "") + each.one not in language.messages
        ]
        if missing and not language.is_english:
            how = f"`chase-game catalogue {tag} --story FILE` writes them all, to fill in."
            found.append(
                warn(
                    1,
                    f"{counted(len(missing), 'message')} will be in English, such as "
                    f"{listing(map(quoted, missing[:3]))}. {how}",
                )
            )
        done = {each.context for each in translated(catalog)} if catalog else set()
        left = [
            key.removeprefix(STORY) for key, (path, _) in originals.items() if key not in done and path[-1] != "forms"
        ]
        if left and tag != story.file.language:
            found.append(
                warn(
                    1,
                    f"{counted(len(left), 'line')} of the story are not translated: {listing(map(quoted, left[:10]))}.",
                )
            )
    return found
