// The choices as buttons, and a push or a drop as a switch that goes with whichever is pressed.

import { element, withCommands } from "./view.js";

function figure([name, text]) {
  const made = element("span", "figure", element("span", "", name), " ", element("b", "", text));
  if (["you", "push"].includes(name)) made.dataset.own = name;
  if (text.endsWith("%")) {
    made.classList.add("chance");
    made.style.setProperty("--share", `${parseInt(text, 10) || 0}%`);
  }
  return made;
}

export function showChoices(section, { options, tricks, notes }, { choose, send }) {
  let trick = null;
  const switches = tricks.map((each) => {
    const box = Object.assign(element("input"), { type: "checkbox" });
    box.addEventListener("change", () => {
      trick = box.checked ? each : null;
      for (const other of section.querySelectorAll("input")) other.checked = other === box && box.checked;
      section.classList.toggle("pushing", Boolean(trick?.push));
    });
    return element("label", "trick", box, element("span", "", element("b", "", each.label), " ", each.does));
  });
  const buttons = options.map((option, index) => {
    const button = element(
      "button",
      "choice",
      element("span", "key", String(index + 1)),
      element("span", "label", option.label),
      option.cells.length > 0 && element("span", "figures", option.cells.map((cell) => [figure(cell), " "])),
      option.details.map((detail) => element("span", "stakes", detail)),
    );
    button.addEventListener("click", () =>
      option.choice ? choose(trick ? trick.choices[index] : option.choice) : send(option.line),
    );
    return button;
  });
  section.classList.remove("pushing");
  section.replaceChildren(...buttons, ...switches, ...notes.map((note) => element("p", "note", withCommands(note))));
}
