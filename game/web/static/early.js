// What must be settled before the first paint. It is no module, since a page opened from a file cannot load those.
{
  const root = document.documentElement;
  root.classList.toggle("served", location.protocol !== "file:");
  try {
    root.dataset.theme = localStorage.getItem("chase-game theme") ?? "";
  } catch {
    // Storage is refused, so the system's theme stands.
  }
  addEventListener("DOMContentLoaded", () => {
    const wanted = new URLSearchParams(location.search).get("story");
    const card = [...document.querySelectorAll("a[data-story]")].find((each) => each.dataset.story === wanted);
    if (card) location.replace(card.href + location.search);
  });
}
