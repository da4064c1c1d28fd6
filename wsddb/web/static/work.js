// Asking the server for things, following its work, and telling the user.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
export const root = document.body.dataset.root;

const FILES_AT_ONCE = 200, BYTES_AT_ONCE = 32e6;
const followed = new Set();
let fading;

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** Text with its `quoted` parts set apart. */
export function write(element, message) {
  element.replaceChildren(...message.split(/`([^`\n]+)`/).map((part, number) =>
    number % 2 ? Object.assign(document.createElement("q"), { textContent: part }) : part));
}

export function say(message) {
  $("#alert").replaceChildren();
  write($("#said"), message);
  clearTimeout(fading);
  fading = setTimeout(() => $("#said").replaceChildren(), 4000 + 50 * message.length);
}

/** It stays until it is clicked, or something else is said. */
export function complain(error, dialog) {
  $("#said").replaceChildren();
  write(dialog?.open ? $(".error", dialog) : $("#alert"), error.message);
}

function meter(cancel) {
  const row = $("#job").content.firstElementChild.cloneNode(true);
  $("button", row).onclick = cancel;
  return {
    show({ title, step, share }) {
      if (!row.isConnected) ($("dialog[open]") ?? $("#work")).append(row);
      $("span", row).textContent = step && !title.startsWith(step) ? `${title}: ${step.toLowerCase()}` : title;
      if (share === null) $("progress", row).removeAttribute("value");
      else $("progress", row).value = share;
    },
    remove: () => row.remove(),
  };
}

async function send(address, options = {}) {
  try {
    return await fetch(address, { headers: { "X-Workbench": "script" }, ...options });
  } catch (error) {
    throw new Refusal(error.name === "AbortError" ? "Cancelled." : "The workbench does not answer. Is it still running?");
  }
}

/** The answer of a job, whenever it comes. */
export async function follow(id, quietly = false) {
  followed.add(id);
  const progress = meter(() => send(`${root}jobs/${id}/cancel`, { method: "POST" }));
  try {
    for (;;) {
      const response = await send(`${root}jobs/${id}`);
      if (response.status !== 202) return response;
      if (!quietly) progress.show(await response.json());
    }
  } finally {
    progress.remove();
  }
}

async function accepted(response) {
  const isJson = response.headers.get("Content-Type")?.includes("json");
  if (response.ok || response.headers.get("Content-Type")?.includes("html")) return isJson ? response.json() : response.text();
  throw new Refusal(isJson ? (await response.json()).error : await response.text(), response.status);
}

/** A page's text, or an action's outcome. */
export async function ask(address, { quietly, ...options } = {}) {
  const response = await send(address, options);
  return accepted(response.status === 202 ? await follow((await response.json()).id, quietly) : response);
}

/** Send [name, file] pairs ahead of the action that reads them. Gives the upload's id. */
export async function upload(files) {
  const id = crypto.randomUUID(), stop = new AbortController(), progress = meter(() => stop.abort());
  const total = files.reduce((sum, [, file]) => sum + file.size + 1, 0);
  try {
    for (let next = 0, sent = 0; next < files.length;) {
      progress.show({ title: "Copying the files", share: sent / total });
      const body = new FormData(), first = next, before = sent;
      while (next < files.length && next - first < FILES_AT_ONCE && sent - before < BYTES_AT_ONCE) {
        const [name, file] = files[next++];
        body.append("name", name);
        body.append("file", file, "file");
        sent += file.size + 1;
      }
      await ask(`${root}uploads/${id}`, { method: "POST", body, signal: stop.signal });
    }
  } finally {
    progress.remove();
  }
  return id;
}

/** Take up work that another page began. */
export async function resume() {
  for (const job of await ask(`${root}jobs`)) {
    if (followed.has(job.id)) continue;
    follow(job.id).then(accepted).then(outcome => {
      if (!(outcome.message || outcome.download)) return;
      say(outcome.message ?? `${job.title}: done.`);
      const href = outcome.go || outcome.download;
      if (!href) return;
      clearTimeout(fading);
      $("#said").append(" ", Object.assign(document.createElement("a"), { href, textContent: outcome.go ? "Show" : "Download" }));
    }).catch(error => complain(new Error(`${job.title}: ${error.message}`)));
  }
}
