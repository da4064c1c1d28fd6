// What every screen does.

import { act, draw, inTurn, openDialog, parsed } from "./forms.js";
import { $, $$, ask, complain, follow, resume, root } from "./work.js";
import "./word.js";

const fieldsOf = element => JSON.parse(element.dataset.fields ?? "{}");

async function toggleContext(link) {
  const row = link.closest("tr, p"), next = row.nextElementSibling;
  if (next?.matches(".wider")) return next.remove();
  const context = $(".context", parsed(await ask(link.href)));
  const wider = document.createElement(row.matches("tr") ? "tr" : "div");
  wider.className = "wider";
  (row.matches("tr") ? Object.assign(wider.insertCell(), { colSpan: row.cells.length }) : wider).append(context);
  row.after(wider);
}

async function chooseDocuments(input) {
  const fields = await ask(`${root}fields`), form = $("#filter-form"), { field, test, value } = form.elements;
  field.replaceChildren(...fields.map(own => new Option(own.field.replaceAll("_", " "), own.field)));
  field.onchange = () => $("#filter-values").replaceChildren(...fields[field.selectedIndex].values.map(own => new Option(own)));
  const dialog = openDialog("filter");
  if (fields.length) field.onchange();
  form.onsubmit = event => {
    event.preventDefault();
    const chosen = fields[field.selectedIndex], text = `'${value.value.replaceAll("'", "''")}'`;
    const isNumber = /INT|DOUBLE|DECIMAL/.test(chosen.type) && /^-?\d+(\.\d+)?$/.test(value.value);
    const condition = test.value === "contains" ? `contains(lower(${chosen.sql}::TEXT), lower(${text}))`
      : `${chosen.sql} ${test.value} ${isNumber ? value.value : text}`;
    const earlier = input.value.trim();
    input.value = !earlier ? condition : `${/\bor\b/i.test(earlier) ? `(${earlier})` : earlier} AND ${condition}`;
    dialog.close();
    if (input.form.matches("[data-auto]")) input.form.requestSubmit();
  };
}

function confirmRemoval(button) {
  const ids = $$(".documents :checked").map(box => box.value), ticked = ids.length, fields = fieldsOf(button);
  if (!ticked && !fields.where) throw new Error("Select the documents to remove, or filter the list.");
  const count = ticked || Number(button.dataset.total);
  $("#removing").textContent = `This removes ${count.toLocaleString("en")} ${ticked ? "selected" : "listed"} document${count > 1 ? "s" : ""}.`;
  openDialog("remove", { ...fields, documents: ids.join(",") });
}

const CLICKS = {
  "[data-close]": button => button.closest("dialog").close(),
  "[data-dialog=remove]": confirmRemoval,
  "[data-dialog]:not([data-sense])": button => openDialog(button.dataset.dialog, fieldsOf(button)),
  "[data-post]": button => inTurn(() => act(button.dataset.post, fieldsOf(button))),
  "[data-filter]": button => chooseDocuments($("input", button.parentElement)),
  "[data-download]": async link => location.assign((await ask(link.href)).download),
  "[data-context]": toggleContext,
  "#alert": alert => alert.replaceChildren(),
};

document.addEventListener("click", async event => {
  if (event.ctrlKey || event.metaKey) return;
  for (const [selector, handle] of Object.entries(CLICKS)) {
    const element = event.target.closest(selector);
    if (!element) continue;
    event.preventDefault();
    return Promise.resolve(element).then(handle).catch(complain);
  }
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-auto] select")) return;
  sessionStorage.setItem("focus", target.id);
  target.form.requestSubmit();
});

document.addEventListener("keydown", event => {
  const { key, target } = event;
  if (key === "Enter" && (target.matches("[data-auto] input") || target.matches("textarea") && (event.ctrlKey || event.metaKey))) {
    event.preventDefault();
    target.form.requestSubmit();
  } else if (key === "/" && !target.closest("input:not([type=checkbox]), textarea, dialog")) {
    event.preventDefault();
    $("#go").focus();
  }
});

// Back must show the database as it is now.
addEventListener("pageshow", event => event.persisted && location.reload());

const awaited = $("[data-awaited]");
if (awaited) {
  follow(Number(awaited.dataset.awaited)).then(async response => {
    if (response.redirected) return location.replace(response.url);
    const page = parsed(await response.text());
    if (!$("main", page)) return location.reload();
    document.title = page.title;
    $("#dialogs").replaceWith($("#dialogs", page));
    draw(page);
  }).catch(complain);
} else {
  document.dispatchEvent(new CustomEvent("drawn"));
  document.getElementById(sessionStorage.getItem("focus"))?.focus();
  sessionStorage.removeItem("focus");
}
resume().catch(complain);
