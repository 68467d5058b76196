// One story's entries in the browser's storage. Its prefix has the page's folder, since many sites may share a host.

export class Store {
  constructor(name, onTrouble) {
    this.prefix = `chase-game ${new URL(".", location.href).pathname} ${name} `;
    this.onTrouble = onTrouble;
    this.waiting = new Map();
  }

  read() {
    try {
      const own = Object.entries(localStorage).filter(([key]) => key.startsWith(this.prefix));
      return Object.fromEntries(own.map(([key, value]) => [key.slice(this.prefix.length), value]));
    } catch {
      return {}; // the first write reports it
    }
  }

  // What cannot be written now is tried again with the next change.
  write(changes) {
    for (const [key, value] of Object.entries(changes)) {
      this.waiting.delete(key);
      this.waiting.set(key, value);
    }
    try {
      for (const [key, value] of this.waiting) {
        if (value === null) localStorage.removeItem(this.prefix + key);
        else localStorage.setItem(this.prefix + key, value);
        this.waiting.delete(key);
      }
      this.onTrouble(false);
    } catch {
      this.onTrouble(true);
    }
  }

  whenChangedElsewhere(then) {
    addEventListener("storage", (event) => event.key?.startsWith(this.prefix) && then());
  }
}
