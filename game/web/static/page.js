// Joins the page's parts to the host.

import { showChoices } from "./choices.js";
import { started } from "./python.js";
import { Store } from "./store.js";
import { blockOf, element, showTrack } from "./view.js";

const MOST_SAVE_BYTES = 16 * 1024 * 1024;
const CARRIED = "chase-game carried save";
const UNSAVED =
  "This browser's storage is refused or full, so a reload would lose your place. " +
  "You can play on, and download a save from the menu.";

const find = (id) => document.getElementById(id);
const settings = JSON.parse(document.body.dataset.settings);
const [story, controls, line] = ["story", "controls", "line"].map(find);
const store = new Store(settings.store, (isInTrouble) => warn(isInTrouble ? UNSAVED : ""));
let host;

function warn(words) {
  if (find("warning").textContent !== words) find("warning").textContent = words;
  find("warning").hidden = !words;
}

function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function call(name, ...values) {
  const answer = host(name, ...values);
  store.write(answer.store);
  if (answer.download) download(answer.download);
  if (answer.blocks) show(answer);
  return answer;
}

function show(answer) {
  const focused = document.activeElement;
  const made = answer.blocks.slice(answer.afresh ? 1 : 0).map(blockOf); // the title is there already
  if (answer.offer) {
    made.push(element("button", "", "Download the old chase"));
    made.at(-1).addEventListener("click", () => download(answer.offer));
  }
  // A screen reader is told only from the latest turn, and not the whole chase again.
  const latest = made.findLastIndex((each) => each.matches("h2.turn"));
  const first = answer.afresh && answer.is_under_way ? Math.max(latest, 0) : 0;
  if (answer.afresh) {
    story.setAttribute("aria-live", "off");
    story.replaceChildren(...made.slice(0, first));
  }
  story.setAttribute("aria-live", "polite");
  story.append(...made.slice(first));
  showTrack(find("track"), answer.track);
  showChoices(controls, answer.controls, { choose: (id) => call("choose", id), send: (text) => call("send", text, false) });
  for (const name of ["undo", "hint"]) find(name).disabled = !answer.can[name];
  find("link").search = new URLSearchParams({ story: settings.name, ...answer.link });
  Object.assign(find("new").side, { value: answer.link.as });
  Object.assign(find("new").ai, { value: answer.link.ai });
  if (!focused.isConnected || focused.disabled) controls.querySelector("button")?.focus({ preventScroll: true });
  // Whoever is reading the opening as the page loads is left where they are.
  if (answer.is_under_way || !answer.afresh) reveal(made[first] ?? controls);
  else if (find("loading").hidden) scrollTo(0, 0);
}

// As far as the foot of the page, but never past the start of what is new.
function reveal(first) {
  const top = first.getBoundingClientRect().top + scrollY - find("top").offsetHeight - 12;
  scrollTo({ top: Math.min(top, document.documentElement.scrollHeight - innerHeight) });
}

async function upload(file) {
  if (file.size > MOST_SAVE_BYTES) return warn(`${file.name} is too large to be a save.`);
  const text = await file.text();
  const { elsewhere } = call("upload", file.name, text);
  if (!elsewhere) return;
  try {
    sessionStorage.setItem(CARRIED, JSON.stringify([file.name, text]));
    location.assign(elsewhere);
  } catch {
    warn(`That save is of another story here. Open it on that story's page, ${elsewhere}.`);
  }
}

function carriedSave() {
  try {
    const carried = JSON.parse(sessionStorage.getItem(CARRIED));
    sessionStorage.removeItem(CARRIED);
    return carried;
  } catch {
    return null;
  }
}

function switchTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
  try {
    localStorage.setItem("chase-game theme", root.dataset.theme);
  } catch {
    // It lasts until the page closes.
  }
}

function listen() {
  const on = (target, event, then) =>
    target.addEventListener(event, (happened) => {
      happened.preventDefault();
      target.closest("dialog")?.close();
      then();
    });
  const clicks = {
    undo: () => call("send", "undo", false),
    hint: () => call("send", "hint", false),
    more: () => find("menu").showModal(),
    save: () => call("save"),
    open: () => find("file").click(),
    transcript: () => call("transcript"),
    theme: switchTheme,
  };
  for (const [id, then] of Object.entries(clicks)) on(find(id), "click", then);
  for (const button of document.querySelectorAll("[data-close]")) on(button, "click", () => {});
  for (const button of document.querySelectorAll("[data-look]")) {
    on(button, "click", () => {
      find("aside-title").textContent = button.textContent;
      find("aside-body").replaceChildren(...call("look", button.dataset.look).aside.map(blockOf));
      find("aside").showModal();
    });
  }
  on(find("new"), "submit", () => call("begin", Object.fromEntries(new FormData(find("new")))));
  on(find("typing"), "submit", () => {
    if (line.value.trim()) call("send", line.value);
    line.value = "";
  });
  on(find("file"), "change", async () => {
    await upload(find("file").files[0]);
    find("file").value = "";
  });
  addEventListener("keydown", (event) => {
    const isElsewhere = event.target.closest("#line, dialog") || event.ctrlKey || event.metaKey || event.altKey;
    if (!isElsewhere && !event.repeat && /^[1-9]$/.test(event.key)) controls.querySelectorAll(".choice")[event.key - 1]?.click();
  });
  store.whenChangedElsewhere(() => host("take", store.read()));
  for (const button of document.querySelectorAll("#more, [data-look]")) button.disabled = false;
  find("typing").hidden = false;
}

addEventListener("error", () => warn("Something went wrong in the game. Reload the page to carry on from your last move."));

try {
  host = await started(settings);
  const asked = new URLSearchParams(location.search);
  const link = Object.entries({ seed: "seed", side: "as", ai: "ai" }).filter(([, key]) => asked.has(key));
  const carried = carriedSave();
  call("take", store.read());
  call("open", Object.fromEntries(link.map(([name, key]) => [name, asked.get(key)])));
  if (carried) call("upload", ...carried);
  history.replaceState(null, "", location.pathname); // or a reload would go back to the link's chase
  listen();
  find("loading").hidden = true;
  requestAnimationFrame(() => setTimeout(() => call("warm_up")));
} catch (error) {
  find("loading").hidden = true;
  warn(`The game could not be loaded. Check your connection, and reload. (${String(error.message).trim().split("\n").at(-1)})`);
}
