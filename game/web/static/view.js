// The host's data as elements. A story's words only ever become text nodes.

export const settings = JSON.parse(document.body.dataset.settings);
export const { words } = settings;

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return made;
}

export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function pictured(made, text) {
  made.setAttribute("role", "img");
  made.setAttribute("aria-label", text);
  return made;
}

// The game quotes what can be typed.
export const withCommands = (text) =>
  text.split(/`([^`]{1,60})`/).map((piece, index) => (index % 2 ? element("code", "", piece) : piece));

function paragraph(lines) {
  const spans = (line) => line.map(([stressed, text]) => (stressed ? element("em", "", text) : text));
  return element("p", lines.length > 1 && "verse", lines.map((line, index) => [index > 0 && element("br"), spans(line)]));
}

function table({ rows, header = [] }) {
  const kind = (text) => /^[<−+]?[\d.,]+\s?%?$/.test(text) && "number";
  const longest = Math.max(...rows.map((cells) => cells.length));
  const row = (tag, cells) => {
    const made = element("tr", "", cells.map((text) => element(tag, kind(text), withCommands(text))));
    made.lastChild.colSpan = 1 + Math.max(longest - cells.length, 0);
    return made;
  };
  const head = header.length > 0 && element("thead", "", row("th", header));
  return element("table", "", head, element("tbody", "", rows.map((cells) => row("td", cells))));
}

function chart({ values, top, caption, ends, text }) {
  const x = (index) => 34 + (index * 356) / Math.max(values.length - 1, 1);
  const y = (value) => 128 - (118 * value) / top;
  const points = values.map((value, index) => `${x(index)},${y(value)}`).join(" ");
  const levels = [0, top / 2, top].flatMap((level) => [
    shape("line", { x1: 34, x2: 390, y1: y(level), y2: y(level) }),
    shape("text", { x: 28, y: y(level) + 4, "text-anchor": "end" }, String(Math.round(100 * level))),
  ]);
  const drawing = shape(
    "svg",
    { viewBox: "0 0 400 150" },
    ...levels,
    shape("polygon", { points: `34,128 ${points} ${x(values.length - 1)},128` }),
    shape("polyline", { points }),
    ...values.map((value, index) => shape("circle", { cx: x(index), cy: y(value), r: 2.5 })),
    shape("text", { x: 34, y: 146 }, ends[0]),
    shape("text", { x: 390, y: 146, "text-anchor": "end" }, ends[1]),
  );
  return element("figure", "chart", element("figcaption", "", caption), pictured(drawing, text));
}

const MARKS = { "": "stop", "*": "landmark", "→": "way", "[x]": "done", "[ ]": "undone" };

function list({ lines }) {
  const item = ([mark, text]) => element("li", MARKS[mark] ?? "entry", mark === "[x]" && element("span", "unseen", `${words.found} `), text);
  return element("ul", "outline", lines.map(item));
}

function dice({ rolls, rows, folded }) {
  const brief = rolls.map(({ text, passed }) => [element("span", `roll ${{ true: "pass", false: "fail" }[passed] ?? ""}`, text), " "]);
  const made = element("details", "dice", element("summary", "", brief.length > 0 ? brief : words.sums), table({ rows }));
  return Object.assign(made, { open: !folded });
}

const BLOCKS = {
  heading: ({ text, turn }) => element("h2", turn && "turn", text),
  passage: ({ paragraphs }) => element("div", "passage", paragraphs.map(paragraph)),
  note: ({ lines }) => element("div", "note", lines.map((line) => element("p", "", withCommands(line)))),
  echo: ({ text }) => element("p", "echo", text),
  dice,
  table,
  chart,
  list,
};

export const blockOf = (block) => BLOCKS[block.type](block);

function pips(name, filled, most) {
  const marks = Array.from({ length: Math.max(most, filled) }, (_, at) => element("i", at < filled && "on"));
  const drawn = most > 12 ? `${filled}/${most}` : pictured(element("span", "pips", marks), `${filled}/${most}`);
  return element("span", "fact", element("span", "", name), drawn);
}

// The rail is kept from one turn to the next, so that the hunter is seen to close.
export function showTrack(track, { gap, place, progress, stamina, held, words: said }) {
  track.hidden = !gap && !said;
  if (!track.firstChild) track.append(element("div", "rail", element("b"), element("i")), element("div", "facts"));
  const [rail, facts] = track.children;
  rail.hidden = !gap;
  if (gap) {
    pictured(rail, `${words.gap} ${gap[0]}/${gap[1]}`).style.setProperty("--share", gap[0] / gap[1]);
    rail.firstChild.textContent = gap[0];
  }
  facts.replaceChildren(
    ...[
      said && element("span", "fact", said),
      place && (progress[1] ? pips(place, ...progress) : element("span", "fact", place)),
      ...stamina.map((each) => pips(...each)),
      held.length > 0 && element("span", "held", held.join(", ")),
    ].filter(Boolean),
  );
}
