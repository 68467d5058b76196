// The choices as buttons. A push or a drop is a switch above them, which goes with whichever is pressed.

import { trailOf } from "./trail.js";
import { element, withCommands } from "./view.js";

const DOUBLE_TAP_MS = 350;
let ticked = {}; // the switch that is on, and where: it stays on until the position changes
let pressedAt = -Infinity;

function figure([name, text], index) {
  const made = element("span", "figure", element("span", "", name), " ", element("b", "", text));
  const chance = text.match(/(\d+)\s?%$/);
  made.classList.toggle("own", index === 0);
  made.classList.toggle("chance", Boolean(chance));
  if (chance) made.style.setProperty("--share", `${chance[1]}%`);
  return made;
}

export function showChoices(section, controls, actions) {
  const { tricks, notes, trail, at } = controls;
  const trick = ticked.at === at ? tricks.find((each) => each.label === ticked.label) : undefined;
  const offered = trick?.buttons ?? controls.buttons;
  // The second half of a double tap would land on whatever has come under the finger.
  const press = (button, event) => {
    if (event.detail > 0 && event.timeStamp < pressedAt + DOUBLE_TAP_MS) return;
    actions.press(button.key);
    pressedAt = performance.now();
  };
  const switches = tricks.map((each, index) => {
    const box = Object.assign(element("input"), { type: "checkbox", checked: each === trick });
    box.addEventListener("change", () => {
      ticked = box.checked ? { at, label: each.label } : {};
      showChoices(section, controls, actions);
      section.querySelectorAll("input")[index].focus({ preventScroll: true });
    });
    return element("label", "trick", box, element("span", "", element("b", "", each.label), " ", each.does));
  });
  const buttons = offered.map((each, index) => {
    const button = element(
      "button",
      "choice",
      element("span", "key", String(index + 1)),
      element("span", "label", each.label),
      each.cells.length > 0 && element("span", "figures", each.cells.map((cell, column) => [figure(cell, column), " "])),
      each.details.map((detail) => element("span", "stakes", detail)),
    );
    button.addEventListener("click", (event) => press(each, event));
    return button;
  });
  const take = (number, event) => press(offered[number - 1], event);
  section.replaceChildren(
    ...(trail ? [trailOf(trail, { name: actions.trailName, take, look: actions.look })] : []),
    ...switches,
    ...buttons,
    ...notes.map((note) => element("p", "note", withCommands(note))),
  );
}
