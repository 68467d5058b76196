// Joins the page's parts to the host.

import { showChoices } from "./choices.js";
import { MOST_BYTES, carried, carry, download, progressFile, progressIn } from "./files.js";
import { started } from "./python.js";
import { Store } from "./store.js";
import { blockOf, settings, showTrack, words } from "./view.js";

const SIZES = ["", "large", "larger", "small"];
const KEYS = { m: "map", h: "hint", u: "undo" };
const root = document.documentElement;
const find = (id) => document.getElementById(id);
const [story, controls, line] = ["story", "controls", "line"].map(find);
const store = new Store(settings.store);
let host;

function warn(text) {
  if (find("warning").textContent !== text) find("warning").textContent = text;
  find("warning").hidden = !text;
}

function call(name, ...values) {
  const answer = host(name, ...values);
  store.write(answer.store);
  answer.downloads?.forEach(download);
  if (answer.blocks) show(answer);
  warn(answer.warning ?? (store.isInTrouble ? words.unsaved : ""));
  if (answer.warning) find("warning").scrollIntoView({ block: "nearest" });
  return answer;
}

// Another tab may have played on, or the storage been cleared, without this one hearing. Returns whether the chase moved.
function catchUp() {
  const entries = store.changed();
  return Boolean(entries && call("take", entries).moved);
}

// Whatever the reader asks for. It is let go if it was meant for a position that has since been left.
const act = (...values) => (catchUp() ? {} : call(...values));
const send = (text, echo = false) => act("send", text, echo, !store.isInTrouble);

function look(title, ...what) {
  const { aside } = act("look", ...what);
  if (!aside) return;
  find("aside-title").textContent = title;
  find("aside-body").replaceChildren(...aside.map(blockOf));
  find("aside").showModal();
}

function show(answer) {
  const focused = document.activeElement;
  const made = answer.blocks.slice(answer.afresh ? 1 : 0).map(blockOf); // the title is there already
  // A screen reader is told only from the latest turn, and not the whole chase again.
  const latest = made.findLastIndex((each) => each.matches("h2.turn"));
  const first = answer.afresh && answer.is_under_way ? Math.max(latest, 0) : 0;
  if (answer.afresh) {
    story.setAttribute("aria-live", "off");
    story.replaceChildren(...made.slice(0, first));
  } else {
    for (const each of made) each.classList.add("new");
  }
  story.setAttribute("aria-live", "polite");
  story.append(...made.slice(first));
  showTrack(find("track"), answer.controls.track);
  showChoices(controls, answer.controls, {
    press: (key) => act("press", key),
    look: (title, spot) => look(title, "spot", spot),
    trailName: words.the_trail,
  });
  for (const name of ["undo", "hint"]) find(name).disabled = !answer.controls.can[name];
  find("onward").hidden = !answer.controls.is_over;
  find("link").search = new URLSearchParams({ story: settings.name, ...answer.link });
  find("new").side.value = answer.link.as;
  find("new").ai.value = answer.link.ai;
  // The focus goes to what is new and not to a choice, which Space would play unseen.
  if (focused !== line && focused !== document.body) {
    Object.assign(made[first] ?? controls, { tabIndex: -1 }).focus({ preventScroll: true });
  }
  // Whoever is reading the opening as the page loads is left where they are.
  if (answer.is_under_way || !answer.afresh) reveal(made[first] ?? controls);
  else if (find("loading").hidden) scrollTo(0, 0);
}

// As far as the foot of the page, but never past the start of what is new.
function reveal(first) {
  const top = first.getBoundingClientRect().top + scrollY - find("top").offsetHeight - 12;
  scrollTo({ top: Math.min(top, root.scrollHeight - innerHeight) });
}

async function upload(file) {
  if (file.size > MOST_BYTES) return warn(words.too_large);
  const text = await file.text();
  if (text.trimStart().startsWith("{")) {
    const entries = progressIn(text);
    return warn(entries && act("adopt", [entries]).adopted ? words.restored : words.not_progress);
  }
  const { elsewhere } = act("upload", file.name, text);
  if (elsewhere && !carry(file.name, text, elsewhere)) warn(words.elsewhere);
}

function prefer(name, value) {
  root.dataset[name] = value;
  try {
    localStorage.setItem(`chase-game ${name}`, value);
  } catch {
    // It lasts until the page closes.
  }
}

const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches);

function listen() {
  const on = (target, event, then) =>
    target.addEventListener(event, (happened) => {
      happened.preventDefault();
      if (!target.matches("#size, #theme")) target.closest("dialog")?.close();
      then();
    });
  const clicks = {
    undo: () => send("undo"),
    hint: () => send("hint"),
    more: () => find("menu").showModal(),
    save: () => act("save"),
    earlier: () => act("earlier"),
    open: () => find("file").click(),
    restore: () => act("obey", "restore"),
    transcript: () => act("obey", "transcript"),
    "keep-all": () => (catchUp(), download(progressFile(settings.name, store.all()))),
    "restore-all": () => find("file").click(),
    theme: () => prefer("theme", isDark() ? "light" : "dark"),
    size: () => prefer("size", SIZES[(SIZES.indexOf(root.dataset.size ?? "") + 1) % SIZES.length]),
  };
  for (const [id, then] of Object.entries(clicks)) on(find(id), "click", then);
  for (const button of document.querySelectorAll("[data-close]")) on(button, "click", () => {});
  for (const button of document.querySelectorAll("[data-look]")) {
    on(button, "click", () => look(button.textContent, button.dataset.look));
  }
  on(find("new"), "submit", () => act("begin", Object.fromEntries(new FormData(find("new")))));
  on(find("typing"), "submit", () => {
    if (line.value.trim()) send(line.value, true);
    line.value = "";
  });
  on(find("file"), "change", async () => {
    if (find("file").files[0]) await upload(find("file").files[0]);
    find("file").value = "";
  });
  addEventListener("keydown", (event) => {
    const isElsewhere = event.target.closest("#line, dialog") || event.ctrlKey || event.metaKey || event.altKey;
    if (isElsewhere || event.repeat) return;
    if (/^[1-9]$/.test(event.key)) controls.querySelectorAll(".choice")[event.key - 1]?.click();
    else find(KEYS[event.key.toLowerCase()])?.click();
  });
  for (const event of ["storage", "pageshow"]) addEventListener(event, catchUp);
  addEventListener("error", () => warn(words.went_wrong));
  for (const button of document.querySelectorAll("#more, [data-look]")) button.disabled = false;
  for (const id of ["typing", "beside"]) find(id).hidden = false;
}

try {
  host = await started(settings);
  const asked = new URLSearchParams(location.search);
  const isElsewhere = (asked.get("story") ?? settings.name).toLowerCase() !== settings.name.toLowerCase();
  const link = Object.entries({ seed: "seed", side: "as", ai: "ai" }).filter(([, key]) => asked.has(key) && !isElsewhere);
  const save = carried();
  catchUp();
  store.bringOver(settings.old_store, (stores) => call("adopt", stores));
  call("open", Object.fromEntries(link.map(([name, key]) => [name, asked.get(key)])));
  if (save) call("upload", ...save);
  if (isElsewhere) warn(words.no_such_story);
  if (location.search) history.replaceState(null, "", location.pathname); // or a reload would go back to the link's chase
  listen();
  find("loading").hidden = true;
} catch (error) {
  root.classList.add("failed");
  console.error(error);
}
