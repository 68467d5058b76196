// What must be settled before the first paint, or even if nothing else loads. It is no module, since a file cannot load those.
{
  const root = document.documentElement;
  root.classList.toggle("served", location.protocol !== "file:");
  try {
    for (const name of ["theme", "size"]) root.dataset[name] = localStorage.getItem(`chase-game ${name}`) ?? "";
  } catch {
    // Storage is refused, so the system's theme stands.
  }
  const isScript = (event) => event.target instanceof HTMLScriptElement;
  addEventListener("error", (event) => isScript(event) && root.classList.add("failed"), true);
  addEventListener("DOMContentLoaded", () => {
    const wanted = new URLSearchParams(location.search).get("story");
    const cards = [...document.querySelectorAll("a[data-story]")];
    const card = cards.find((each) => each.dataset.story.toLowerCase() === wanted?.toLowerCase());
    if (card) location.replace(card.href + location.search);
    else if (wanted && cards.length > 0) document.getElementById("no-such-story").hidden = false;
  });
}
