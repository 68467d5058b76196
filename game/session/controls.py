"""A decision as buttons, for a page."""

from dataclasses import replace
from typing import Any

from game.rules.state import Decision, State
from game.screen.blocks import Menu
from game.session.session import Button, Controls, Trick
from game.text.messages import _, sentence, series
from game.views.play.menus import Menus
from game.views.play.trail import trail_at


def decision_controls(menus: Menus, state: State, decision: Decision, menu: Menu) -> Controls:
    def buttons(**trick: Any) -> list[Button]:
        choices = (
            each.choice._replace(**trick) for each in menu.options if each.choice and each.choice == each.choice.plain
        )
        return [
            Button(replace(menus.option(state, decision, each), label=menus.describe(state, each.plain)), each.id)
            for each in choices
        ]

    listed, tricks = [each.choice for each in menu.options], []
    unlisted = [choice for choice in decision.choices if choice not in listed]
    if any(choice.push for choice in unlisted):
        tricks.append(Trick(_("Push"), _("Spend 1 stamina to roll two d20s."), buttons(push=True)))
    for item in dict.fromkeys(choice.item for choice in unlisted if choice.item is not None):
        does = sentence(series(menus.stakes(decision.side).dropping(state.stage, item)) or _("does nothing"))
        tricks.append(Trick(_("Drop {item}", item=menus.cast.item(item).name), does, buttons(item=item)))
    plain = [Button(each, each.choice.id) for each in menu.options if each.choice]
    return Controls(plain, tricks, menu.footers, trail_at(menus.cast, state))
