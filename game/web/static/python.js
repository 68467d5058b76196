// Starts Pyodide and the game in it. All the rules, the AI and the narration are there, and none here.

const BOOT = `
import gc, sys
gc.set_threshold(100_000)
sys.dont_write_bytecode = True
sys.path.append("/app")
from game.web.host import Host
lambda published, fetch: Host("/tmp/saves", published, lambda file: fetch(file).to_bytes())
`;

async function fetched(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

// Solved tables, a place's or a trail's to a file. They are fetched a little before they are needed.
class Tables {
  files = new Map();
  asked = new Set();

  want(files) {
    const fetches = files.filter((file) => !this.asked.has(file)).map(async (file) => {
      this.asked.add(file);
      this.files.set(file, await fetched(`tables/${file}.bin`));
    });
    return Promise.allSettled(fetches);
  }

  // Python cannot wait for a promise, so one that has not come is fetched on the spot. It is empty if that fails.
  now(file) {
    if (this.files.has(file)) return this.files.get(file);
    const request = new XMLHttpRequest();
    request.open("GET", `tables/${file}.bin`, false);
    request.overrideMimeType("text/plain; charset=x-user-defined");
    try {
      request.send();
    } catch {
      return new Uint8Array();
    }
    return Uint8Array.from(request.status === 200 ? request.responseText : "", (each) => each.charCodeAt(0) & 255);
  }
}

// Pyodide only logs a .wasm that cannot be had, and then waits for ever.
function wasmFailure() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...values) => instantiate(...values).catch((error) => (reject(error), Promise.reject(error)));
  });
}

// Gives a function that calls the host, and returns its answer.
export async function started(settings) {
  const indexURL = new URL(settings.runtime, location.href).href;
  const tables = new Tables();
  const [python, story, ...archives] = await Promise.all([
    Promise.race([wasmFailure(), import(`${indexURL}pyodide.mjs`).then((runtime) => runtime.loadPyodide({ indexURL }))]),
    ...[settings.story, ...settings.archives].map(fetched),
  ]);
  for (const archive of archives) python.unpackArchive(archive, "zip", { extractDir: "/app" });
  const host = python.runPython(BOOT)(new TextDecoder().decode(story), (file) => tables.now(file));
  return (name, ...values) => {
    const answer = JSON.parse(host.call(name, JSON.stringify(values)));
    if (answer.wanted) setTimeout(() => tables.want(answer.wanted));
    return answer;
  };
}
