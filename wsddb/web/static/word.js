// The word's screen: selecting lines, giving them senses, and the keys for that.

import { act, inTurn, isBusy, openDialog, refresh } from "./forms.js";
import { showMap } from "./map.js";
import { $, $$, ask, complain } from "./work.js";

const selected = new Set();
const IDLE = { lines: 2500, review: 15000 }; // milliseconds before every use is tagged
const MOST_LISTED = 600;
let lastTicked, idling;

const senses = () => JSON.parse($("#entry").dataset.senses);
const rows = () => $$("#lines tr[data-line]");
const currentRow = () => document.activeElement.closest("#lines tr[data-line]") ?? $("#review");
const targets = () => selected.size ? [...selected] : [currentRow()?.dataset.line].filter(Boolean);
const edit = (action, fields) => inTurn(() => act($("#entry").dataset.word + action, fields));

function showSelection() {
  for (const row of rows()) $("input", row).checked = selected.has(row.dataset.line);
  for (const dot of $$("#map circle")) dot.classList.toggle("selected", selected.has(dot.dataset.line));
  if (!$("#selected")) return;
  $("#selected").textContent = `${selected.size} selected:`;
  $("#selected").parentElement.hidden = !selected.size;
  $("#show-selected").hidden = rows().filter(row => selected.has(row.dataset.line)).length === selected.size;
  if ($("#all")) $("#all").checked = rows().every(row => selected.has(row.dataset.line));
}

function select(lines, adding = false) {
  if (!adding) selected.clear();
  const isToggle = adding && lines.length === 1 && selected.has(lines[0]);
  for (const line of lines) isToggle ? selected.delete(line) : selected.add(line);
  showSelection();
}

function step(by) {
  const all = rows(), next = all[Math.max(all.indexOf(currentRow()) + by, 0)];
  if (next) $("input", next).focus();
}

/** A line that is merely current gives way to the next, so that each takes one key. */
function withLines(action, fields) {
  const lines = targets(), wasSelected = selected.size > 0;
  if (!lines.length) throw new Error("Select some lines first.");
  if ($("#review") && isBusy()) return; // The next line is not on show yet.
  select([]);
  if (!wasSelected) step(1);
  inTurn(async () => {
    const isDone = await act($("#entry").dataset.word + action, { ...fields, lines: lines.join(",") });
    if (!isDone && wasSelected) select(lines);
  });
}

function pin() {
  const own = new Set(targets().map(line => $(`main [data-line=${line}][data-sense]`).dataset.sense));
  if (own.size > 1) throw new Error("To pin lines as examples, select lines of one sense.");
  withLines("example", { sense: [...own][0] });
}

const COMMANDS = {
  j: () => step(1),
  k: () => step(-1),
  p: pin,
  x: () => withLines("exclude"),
  u: () => edit("undo"),
  c: () => currentRow() && $("[data-context]", currentRow()).click(),
  s: () => $("#skip")?.click(),
  "?": () => openDialog("keys"),
  Escape: () => select([]),
  n() {
    if (!targets().length) throw new Error("Select some lines first.");
    openDialog("new", { lines: targets().join(",") });
    select([]);
  },
  show: () => location.assign(`${$("#entry").dataset.word}lines?lines=${[...selected].slice(0, MOST_LISTED)}`),
};

function editSense(button) {
  const sense = senses().find(own => own.id === Number(button.dataset.sense));
  for (const list of $$("[data-others]")) {
    const isNesting = list.dataset.others === "outside";
    const others = senses().filter(own => isNesting ? !sense.within.includes(own.id) : own.id !== sense.id);
    list.replaceChildren(...(isNesting && sense.parent ? [new Option("nothing: make it a main sense", "top")] : []),
      ...others.map(own => new Option(`${own.key} ${own.name}`, own.id)));
  }
  $("[data-name]").textContent = `${sense.key} ${sense.name}`;
  const { name, definition, grammar, register } = sense;
  openDialog(button.dataset.dialog, { sense: sense.id, name, definition, grammar, register });
}

function tick(box, isRun) {
  const all = rows().map(row => row.dataset.line), line = box.closest("tr").dataset.line;
  const ends = [line, isRun && all.includes(lastTicked) ? lastTicked : line].map(own => all.indexOf(own));
  for (const own of box.id === "all" ? all : all.slice(Math.min(...ends), Math.max(...ends) + 1)) {
    box.checked ? selected.add(own) : selected.delete(own);
  }
  lastTicked = line;
  showSelection();
}

/** Labels show at once on a sample. Every use is tagged when the user pauses. */
function tagWhenIdle() {
  clearTimeout(idling);
  if (!$("#entry[data-untagged]")) return;
  const { word, version } = $("#entry").dataset;
  const isQuiet = () => !isBusy() && !$("dialog[open], .wider, #review, main input:focus:not([type=checkbox]), main select:focus");
  idling = setTimeout(async () => {
    if (isBusy()) return tagWhenIdle();
    try {
      await ask(`${word}tag`, { method: "POST", quietly: true });
    } catch (error) {
      return error.status === 410 || complain(error); // It gives way to any edit.
    }
    if (isQuiet() && $("#entry").dataset.version === version) inTurn(refresh);
  }, $("#review") ? IDLE.review : IDLE.lines);
}

function run(command) {
  try {
    command();
  } catch (error) {
    complain(error);
  }
}

document.addEventListener("refreshing", ({ detail: fields }) => {
  if (!$("#entry") || !rows().length) return;
  fields.set("keep", rows().map(row => row.dataset.line));
  if ($("#total")) fields.set("total", $("#total").dataset.total);
});

document.addEventListener("drawn", ({ detail: old }) => {
  if (!$("#entry")) return;
  for (const row of old ? rows() : []) {
    const was = $(`tr[data-line=${row.dataset.line}]`, old)?.dataset.sense;
    row.classList.toggle("moved", was !== undefined && was !== row.dataset.sense);
  }
  if (!old) $(".senses .chosen")?.scrollIntoView({ block: "nearest" });
  showMap(old, senses(), select).then(showSelection).catch(error => $("#map p")?.replaceChildren(error.message));
  showSelection();
  tagWhenIdle();
});

document.addEventListener("click", event => run(() => {
  const { target } = event, button = target.closest("button"), data = button?.dataset ?? {};
  if (data.edit) edit(data.edit, JSON.parse(data.fields ?? "{}"));
  else if (data.give) withLines("label", { sense: data.give });
  else if (data.command) COMMANDS[data.command]();
  else if (data.sense) editSense(button);
  else if (target.matches("#lines [type=checkbox]")) tick(target, event.shiftKey);
  else if (target.closest("#lines tr[data-line]") && !target.closest("a") && (event.shiftKey || getSelection().isCollapsed)) {
    const box = $("input", target.closest("tr"));
    getSelection().removeAllRanges();
    box.checked = !box.checked;
    box.focus();
    tick(box, event.shiftKey);
  }
}));

document.addEventListener("keydown", event => {
  const isTyping = event.target.closest("input:not([type=checkbox]), textarea, select, dialog");
  if (!$("#entry") || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = (event.target.closest("#lines") && { ArrowDown: "j", ArrowUp: "k" }[event.key]) || event.key;
  const sense = /^\d$/.test(key) && senses()[(Number(key) + 9) % 10];
  const command = sense ? () => withLines("label", { sense: sense.id }) : COMMANDS[key];
  if (!command || event.repeat && !"jk".includes(key)) return;
  event.preventDefault();
  run(command);
});
