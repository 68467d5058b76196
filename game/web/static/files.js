// Files to and from the reader: saves, transcripts, and all their progress at once.

import { element } from "./view.js";

export const MOST_BYTES = 16 * 1024 * 1024;
const CARRIED = "chase-game carried save";

export function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const progressFile = (name, entries) => ({ name: `${name}-progress.json`, text: JSON.stringify({ format: 1, entries }) });

// Null if the text is no such file.
export function progressIn(text) {
  try {
    const { format, entries } = JSON.parse(text);
    return format === 1 && Object.values(entries).every((each) => typeof each === "string") ? entries : null;
  } catch {
    return null;
  }
}

// Takes a save to another story's page. Returns whether it could.
export function carry(name, text, page) {
  try {
    sessionStorage.setItem(CARRIED, JSON.stringify([name, text]));
  } catch {
    return false;
  }
  location.assign(page);
  return true;
}

export function carried() {
  try {
    const save = JSON.parse(sessionStorage.getItem(CARRIED));
    sessionStorage.removeItem(CARRIED);
    return save;
  } catch {
    return null;
  }
}
