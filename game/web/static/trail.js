// The trail as a picture: lanes run up the page, away from the reader, as they lie to left and right.

import { element, shape } from "./view.js";

export function trailOf({ lanes, lane, stretches, words }, { name, take, look }) {
  const [width, depth] = [lanes.length, stretches.length];
  const paths = stretches.flatMap((stretch, at) =>
    stretch.flatMap((spot, to) => {
      const before = at === 0 ? [lane ?? (width - 1) / 2] : [to - 1, to, to + 1].filter((from) => stretches[at - 1][from]?.can_be_reached);
      const line = (from) => shape("line", { x1: from + 0.5, y1: depth - at + (at ? 0.5 : 0.25), x2: to + 0.5, y2: depth - at - 0.5, class: at ? "later" : "next" });
      return spot.can_be_reached ? before.map(line) : [];
    }),
  );
  const spots = stretches.flatMap((stretch, at) =>
    stretch.map((spot, across) => {
      const made = element("button", "spot", spot.number && element("span", "key", String(spot.number)), spot.name);
      made.classList.toggle("landmark", spot.is_landmark);
      made.classList.toggle("out", !spot.can_be_reached || spot.is_blocked);
      made.classList.toggle("next", Boolean(spot.number));
      made.style.gridArea = `${depth - at} / ${across + 1}`;
      made.addEventListener("click", (event) => (spot.number ? take(spot.number, event) : look(spot.name, `${at} ${across}`)));
      return made;
    }),
  );
  const here = element("i", "here");
  here.style.gridArea = `${depth + 1} / ${lane === null ? `1 / auto / span ${width}` : lane + 1}`;
  const drawing = shape("svg", { viewBox: `0 0 ${width} ${depth + 0.5}`, preserveAspectRatio: "none", "aria-hidden": "true" }, ...paths);
  const picture = element("div", "trail", drawing, spots, here);
  picture.style.setProperty("--lanes", width);
  picture.style.setProperty("--stretches", depth);
  picture.setAttribute("role", "group");
  picture.setAttribute("aria-label", `${name}. ${words.join(" ")}`);
  return picture;
}
