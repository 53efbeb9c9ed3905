const FIRST_CHECKS = 40;

const filters = document.getElementById("filters");
const more = document.getElementById("more");
const { words, area, status } = Object.fromEntries([...filters.elements].map((field) => [field.name, field]));

function show(most = FIRST_CHECKS) {
  const wanted = words.value.toLowerCase().split(/\s+/);
  const fits = ({ dataset }) =>
    [dataset.area, ""].includes(area.value) &&
    [dataset.status, ""].includes(status.value) &&
    wanted.every((word) => dataset.words.toLowerCase().includes(word));

  for (const section of document.querySelectorAll("#problems, #checks")) {
    const items = [...section.querySelectorAll(".item")];
    const fitting = items.filter(fits);
    const shown = new Set(section.id === "checks" ? fitting.slice(0, most) : fitting);
    for (const item of items) item.hidden = !shown.has(item);
    section.querySelector(".count").textContent =
      fitting.length === items.length ? items.length : `${fitting.length} of ${items.length}`;
    if (section.id === "checks") {
      document.getElementById("nothing").hidden = fitting.length > 0;
      more.hidden = shown.size === fitting.length;
      more.textContent = `Show all ${fitting.length}`;
    } else {
      section.hidden = fitting.length === 0;
    }
  }
}

function filter(areaName, statusName) {
  [words.value, area.value, status.value] = ["", areaName, statusName];
  show();
}

function reveal(hash) {
  const item = document.getElementById(hash.slice(1));
  if (item?.matches("details.item")) {
    item.hidden = false;
    item.open = true;
    item.scrollIntoView();
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("#overview button")) filter(target.dataset.area, target.dataset.status);
  if (target.matches(".alike a")) reveal(target.hash);
  if (target === more) show(Infinity);
  if (target.matches(".copy")) {
    const line = target.previousElementSibling;
    getSelection().selectAllChildren(line); // Without a clipboard (plain http), it is at least selected.
    navigator.clipboard?.writeText(line.textContent).then(() => (target.textContent = "Copied"), () => {});
  }
});
filters.addEventListener("input", () => show());
filters.addEventListener("reset", () => filter("", ""));
filters.addEventListener("submit", (event) => event.preventDefault());
show();
reveal(location.hash);
