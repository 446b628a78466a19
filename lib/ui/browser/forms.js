// Sends forms without leaving the page.
import { dropDraft } from "./drafts.js";
import { ask, refresh, show, signInAddress, unreachable } from "./live.js";

const UNREACHABLE = "The Hub did not answer, so this may not be saved. It is kept here: try again in a moment.";
/** An import may wait for several forges. */
const PATIENCE_MS = 120_000;

const valuesOf = (form) => String(new URLSearchParams(new FormData(form)));

function problem(text) {
  return Object.assign(document.createElement("p"), { className: "problem callout", role: "alert", textContent: text });
}

/** Empties a form, folds it shut, and gives the focus to what opens it. */
export function putAway(form) {
  dropDraft(form);
  form.reset();
  form.querySelector(".problem")?.remove();
  // Updates passed this form by while it was in use, so the next look at the Hub must fetch the page.
  delete document.querySelector("main").dataset.mark;
  const details = form.closest("details");
  if (!details) return;
  details.open = false;
  details.querySelector("summary").focus();
}

/** Runs an update. If that removes what had the focus, the focus goes to what is left nearest to it. */
async function keepingFocus(form, update) {
  const around = [];
  for (let node = form; node; node = node.parentElement) around.push(node);
  await update();
  if (document.activeElement !== document.body) return;
  const nearest = around.find((node) => node.isConnected && node.matches("main *") && node.querySelector("a, button"));
  (nearest?.querySelector("a, button") ?? document.querySelector("main")).focus({ preventScroll: true });
}

async function afterSaving(form, { status, headers, page }, sent) {
  // Typing that went on during the save stays.
  const before = () => valuesOf(form) === sent && putAway(form);
  const to = headers.get("location");
  if (valuesOf(form) === sent) dropDraft(form);
  if (status === 200) return before(), show(page);
  const { live } = document.querySelector("main").dataset;
  if (!live || (to && new URL(to, location).pathname !== location.pathname)) return location.assign(to ?? location);
  if (to) history.replaceState(null, "", to);
  await keepingFocus(form, () => refresh(to ?? live, { before })).catch(() => (before(), unreachable()));
}

/** Sends a form. If the Hub refuses it, the form stays as it is, with the reason inside. */
export async function send(form, submitter) {
  if (form.ariaBusy) return;
  const sent = valuesOf(form);
  const body = new URLSearchParams(new FormData(form, submitter));
  form.ariaBusy = "true";
  const answer = await ask(form.action, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE_MS) })
    .catch(() => undefined);
  if (answer?.ok) await afterSaving(form, answer, sent);
  else if (answer?.status === 401) location.assign(signInAddress());
  else {
    form.querySelector(".problem")?.remove();
    const refusal = answer?.headers.get("content-type")?.includes("json") && JSON.parse(answer.text).message;
    form.append(answer?.page.querySelector(".problem") ?? problem(refusal || UNREACHABLE));
    form.lastChild.scrollIntoView({ block: "nearest" });
  }
  form.ariaBusy = null;
}

let searching;

/** Shows what a search finds as it is typed, and keeps the address in step. */
export function search(form) {
  clearTimeout(searching);
  searching = setTimeout(() => {
    const query = String(new URLSearchParams([...new FormData(form)].filter(([, value]) => value)));
    const address = form.action + (query && `?${query}`);
    // One search is one step back, however many letters it has.
    history[new URLSearchParams(location.search).has("q") ? "replaceState" : "pushState"](null, "", address);
    refresh(address).catch(unreachable);
  }, 120);
}
