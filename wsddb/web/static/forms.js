// Saving: actions go one at a time, and after each the page is drawn again in place.

import { $, $$, ask, complain, say, upload } from "./work.js";

let queue = Promise.resolve(), waiting = 0, isUploading = false;

const version = () => $("main [data-version]")?.dataset.version;

export const isBusy = () => waiting > 0;

export function inTurn(task) {
  document.body.ariaBusy = String(++waiting > 0);
  queue = queue.then(task).catch(complain).finally(() => document.body.ariaBusy = String(--waiting > 0));
  return queue;
}

export const parsed = text => new DOMParser().parseFromString(text, "text/html");

/** Listeners to `refreshing` may add to the address; those to `drawn` are given the old content. */
export async function refresh(address = location.href) {
  const wanted = new URL(address, location.href);
  wanted.searchParams.delete("done");
  document.dispatchEvent(new CustomEvent("refreshing", { detail: wanted.searchParams }));
  draw(parsed(await ask(wanted)));
}

export function draw(page) {
  const old = $("main"), focused = document.activeElement.id;
  const scrolled = $$("[data-scroll]").map(pane => [pane.id, pane.scrollTop]);
  old.replaceWith($("main", page));
  document.dispatchEvent(new CustomEvent("drawn", { detail: old }));
  for (const [id, top] of scrolled) document.getElementById(id)?.scrollTo(0, top);
  document.getElementById(focused)?.focus({ preventScroll: true });
}

/** Whether it was done. An edit names the version of the entry that the user was looking at. */
export async function act(address, fields, dialog) {
  const body = new URLSearchParams(fields);
  if (version() && !body.has("version")) body.set("version", version());
  let outcome;
  try {
    outcome = await ask(address, { method: "POST", body });
  } catch (error) {
    if (error.status === 409 || error.status === 410) await refresh();
    if (error.status === 409 && dialog) {
      if (version()) $$("[name=version]", dialog).forEach(own => own.value = version());
      else dialog.close();
    }
    complain(error, dialog);
    return false;
  }
  dialog?.close();
  if (outcome.download || outcome.go) {
    location.assign(outcome.download || outcome.go);
  } else {
    try {
      await refresh();
    } finally {
      say(outcome.message);
    }
  }
  return true;
}

async function filesUnder(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((ok, no) => entry.file(ok, no))]];
  const reader = entry.createReader(), found = [];
  for (let batch; (batch = await new Promise((ok, no) => reader.readEntries(ok, no))).length;) {
    for (const inner of batch) found.push(await filesUnder(inner));
  }
  return found.flat();
}

function submit(form, dropped) {
  const fields = new URLSearchParams([...new FormData(form)].filter(([, value]) => typeof value === "string"));
  for (const field of $$("[data-if-changed]", form)) if (field.value === field.dataset.was) fields.delete(field.name);
  const chosen = $$("[type=file]", form).filter(input => input.files.length)
    .map(input => [input.name, [...input.files].map(file => [file.webkitRelativePath || file.name, file])]);
  $$("[type=file]", form).forEach(input => input.value = "");
  return inTurn(async () => {
    try {
      isUploading = true;
      for (const [name, files] of dropped ? [[form.dataset.drop, await dropped]] : chosen) fields.set(name, await upload(files));
    } finally {
      isUploading = false;
    }
    await act(form.getAttribute("action"), fields, form.closest("dialog"));
  });
}

export function openDialog(id, fields = {}) {
  const dialog = document.getElementById(id);
  $$("form", dialog).forEach(form => form.reset());
  $(".error", dialog).replaceChildren();
  for (const [name, value] of Object.entries({ version: version(), ...fields })) {
    for (const field of $$(`[name=${name}]`, dialog)) field.dataset.was = field.value = value ?? "";
  }
  dialog.showModal();
  return dialog;
}

// What the server has been sent goes on without the page; what is still to be sent would be lost.
addEventListener("beforeunload", event => (waiting > 1 || isUploading) && event.preventDefault());

document.addEventListener("submit", event => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  submit(form).then(() => form.ariaBusy = null);
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-send]")) submit(target.form);
});

for (const kind of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(kind, event => {
    const form = $("[data-drop]");
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault(); // The browser would leave the page for the file.
    form?.classList.toggle("over", kind === "dragover");
    if (!form || kind !== "drop") return;
    const found = [...event.dataTransfer.items].filter(item => item.kind === "file").map(item => {
      const entry = item.webkitGetAsEntry(), file = item.getAsFile();
      return entry ? filesUnder(entry) : [[file.name, file]];
    });
    submit(form, Promise.all(found).then(lists => lists.flat()));
  });
}
