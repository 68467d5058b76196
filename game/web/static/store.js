// One story's entries in the browser's storage. They are kept under its identity, so they outlive a move of the page.

function entriesUnder(prefix) {
  const own = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  return Object.fromEntries(own.map((key) => [key.slice(prefix.length), localStorage.getItem(key)]));
}

export class Store {
  isInTrouble = false;
  waiting = new Map(); // what could not be written, to be tried again with the next change
  known = {};

  constructor(identity) {
    this.prefix = `chase-game story ${identity} `;
    this.adoptedKey = `chase-game adopted ${identity}`;
  }

  // The entries, if they are not as this page last left them.
  changed() {
    let now;
    try {
      now = entriesUnder(this.prefix);
    } catch {
      return null; // a write reports it
    }
    const keys = Object.keys(now);
    if (keys.length === Object.keys(this.known).length && keys.every((key) => now[key] === this.known[key])) return null;
    this.known = { ...now };
    this.waiting.clear();
    return now;
  }

  write(changes) {
    for (const [key, value] of Object.entries(changes)) {
      this.waiting.delete(key);
      this.waiting.set(key, value);
    }
    try {
      for (const [key, value] of this.waiting) {
        if (value === null) {
          localStorage.removeItem(this.prefix + key);
          delete this.known[key];
        } else {
          localStorage.setItem(this.prefix + key, value);
          this.known[key] = value;
        }
        this.waiting.delete(key);
      }
      this.isInTrouble = false;
    } catch {
      this.isInTrouble = true;
    }
  }

  // Everything, whether or not the browser took it.
  all() {
    return Object.fromEntries([...Object.entries(this.known), ...this.waiting].filter(([key]) => this.waiting.get(key) !== null));
  }

  // Pages of format 2 kept a store for each folder, under a digest of the title. Each is offered to `adopt` once.
  bringOver(titleDigest, adopt) {
    let done, prefixes;
    try {
      done = JSON.parse(localStorage.getItem(this.adoptedKey)) ?? [];
      const pattern = new RegExp(`^chase-game /\\S* .*?-${titleDigest} `);
      prefixes = [...new Set(Object.keys(localStorage).map((key) => key.match(pattern)?.[0]))];
      prefixes = prefixes.filter((each) => each && !done.includes(each));
    } catch {
      return;
    }
    if (prefixes.length === 0) return;
    adopt(prefixes.map(entriesUnder));
    if (!this.isInTrouble) localStorage.setItem(this.adoptedKey, JSON.stringify([...done, ...prefixes]));
  }
}
