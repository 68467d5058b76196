// Starts Pyodide and the game in it. All the rules, the AI and the narration are there, and none here.

const BOOT = `
import gc, os, sys
gc.set_threshold(100_000)
sys.dont_write_bytecode = True
os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"
sys.path += ["/app", *(f"/wheels/{name}" for name in os.listdir("/wheels"))]
from game.web.host import Host
lambda name, tables, published: Host("/tmp/saves", name, tables.to_bytes(), published)
`;

async function fetched(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} is missing (${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
}

// Gives a function that calls the host, and returns its answer.
export async function started(settings) {
  const indexURL = new URL(settings.runtime, location.href).href;
  const [python, game, source, tables, ...wheels] = await Promise.all([
    import(`${indexURL}pyodide.mjs`).then((runtime) => runtime.loadPyodide({ indexURL })),
    ...[settings.game, settings.source, settings.tables, ...settings.wheels].map(fetched),
  ]);
  python.FS.mkdir("/wheels");
  python.unpackArchive(game, "zip", { extractDir: "/app" });
  python.FS.writeFile(`/app/game/scenarios/${settings.name}.toml`, source);
  wheels.forEach((wheel, index) => {
    // Python imports from a zip without unpacking it, unless it has compiled code.
    if (settings.wheels[index].endsWith("-none-any.whl")) python.FS.writeFile(`/wheels/${index}.whl`, wheel);
    else python.unpackArchive(wheel, "zip", { extractDir: "/app" });
  });
  const host = python.runPython(BOOT)(settings.name, tables, JSON.stringify(settings.published));
  return (name, ...values) => JSON.parse(host.call(name, JSON.stringify(values)));
}
