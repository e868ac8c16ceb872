"use strict";

// Shows the items whose facets match every field of a form.
function filterWith(form, items) {
  if (!form) return;
  const facets = new Map([...items].map((item) => [item, JSON.parse(item.dataset.facets)]));
  const fits = (values, field) =>
    field.type === "search"
      ? values.some((value) => value.toLowerCase().includes(field.value.trim().toLowerCase()))
      : values.includes(field.value);
  const apply = () => {
    const fields = [...form.querySelectorAll("select, input")].filter((field) => field.value);
    for (const [item, own] of facets) item.hidden = !fields.every((field) => fits(own[field.name], field));
    const shown = [...items].filter((item) => !item.hidden).length;
    form.querySelector("output").value = `Showing ${shown} of ${items.length}`;
  };
  form.addEventListener("input", apply);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", () => {
    for (const item of items) item.hidden = false;
    setTimeout(apply);
  });
  form.hidden = false;
  apply();
}

// Opens whatever hides the target of a link, and the quotes within it.
function reveal(target) {
  if (target.hidden) target.closest("main > section").querySelector("form").reset();
  for (const details of [target.closest("details"), ...target.querySelectorAll(".entry")]) {
    if (details) details.open = true;
  }
}

filterWith(document.getElementById("finding-filters"), document.querySelectorAll(".query"));
filterWith(document.getElementById("lane-filters"), document.querySelectorAll(".lane"));

document.addEventListener("click", (event) => {
  const link = event.target.closest(".lane a");
  if (link) reveal(document.getElementById(link.hash.slice(1)));
});

// Paper cannot be clicked, so everything but the timeline's quotes is opened for it.
let folded = [];
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("details:not([open], .entry)")];
  for (const details of folded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of folded) details.open = false;
});
