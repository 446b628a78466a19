// Keeps the page current, and says when it cannot.
import { restoreDrafts } from "./drafts.js";
import { morph } from "./morph.js";

const POLL_MS = 2000;
/** After this long out of sight, the reader has no place in the page to lose. */
const AWAY_MS = 10 * 60_000;

const main = document.querySelector("main");
const standing = document.getElementById("standing");
let latest = 0;
let pending = 0;

/** A message in the style of the Hub's own, with a link if `action` is given. */
export function toast(text, action, href) {
  const element = Object.assign(document.createElement("div"), { className: "toast" });
  element.append(Object.assign(document.createElement("span"), { textContent: text }));
  const link = { className: "button small", textContent: action, href };
  if (action) element.append(Object.assign(document.createElement("a"), link));
  return element;
}

/** Shows a message for as long as it is true. */
function stand(kind, ...message) {
  if (standing.dataset.kind === kind) return;
  standing.dataset.kind = kind;
  standing.replaceChildren(...kind ? [toast(...message)] : []);
}

/** The sign-in page, which leads back here. */
export function signInAddress() {
  return `/ui/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`;
}

/** Asks the Hub, and gives its answer with the page in it. */
export async function ask(address, { background, ...init } = {}) {
  const response = await fetch(address, { ...init, headers: { "x-dashboard": background ? "background" : "asked" } });
  const text = await response.text();
  const { ok, status, headers } = response;
  return { ok, status, headers, text, page: new DOMParser().parseFromString(text, "text/html") };
}

/** Shows a fresh copy of the page. */
export function show(page, background = false) {
  const update = { background };
  morph(main, page.querySelector("main"), update);
  document.title = page.title;
  restoreDrafts();
  if (update.heldBack) stand("changed", "The list has changed.", "Show the latest", location.href);
  if (background) return;
  stand("");
  document.getElementById("notice").replaceChildren(...page.getElementById("notice").children);
}

/** Fetches the page again and shows it, unless a later request overtook this one. `before` runs just ahead of that. */
export async function refresh(address, { background, before } = {}) {
  if (background && pending) return;
  const turn = ++latest;
  pending++;
  try {
    const { ok, page } = await ask(address, { background, signal: AbortSignal.timeout(10_000) });
    before?.();
    if (ok && turn === latest) show(page, background);
    else if (!ok && !background) location.assign(address);
  } finally {
    pending--;
  }
}

async function poll() {
  const { ok, status, text } = await ask("/ui/mark", { background: true, signal: AbortSignal.timeout(5000) });
  if (status === 401) {
    return stand("signed out", "Your sign-in has ended. Drafts are kept.", "Sign in", signInAddress());
  }
  if (!ok) throw new Error(`The Hub answered ${status}`);
  if (standing.dataset.kind !== "changed") stand("");
  // An update could clear what is being selected to copy.
  const selecting = getSelection().type === "Range" && !document.activeElement.matches("input, textarea");
  if (main.dataset.live && text !== main.dataset.mark && !selecting) {
    await refresh(main.dataset.live, { background: true });
  }
}

/** Says that the Hub does not answer. */
export function unreachable() {
  stand("unreachable", "The Hub is out of reach. Your drafts are kept in this browser.");
}

/** Fills in the parts that come from a forge, which may be slow. */
export function loadIncludes() {
  for (const element of document.querySelectorAll("[data-include]")) {
    ask(element.dataset.include, { background: true })
      .then(({ page }) => element.replaceChildren(page.querySelector(".included, .problem") ?? element.firstChild))
      .catch(unreachable);
  }
}

/** Follows the Hub while the page is in sight. */
export async function watch() {
  for (let seenAt = Date.now();;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    if (document.hidden) continue;
    const back = Date.now() - seenAt > AWAY_MS && main.dataset.live && !main.querySelector("form:focus-within");
    await (back ? refresh(location.href) : poll()).then(() => seenAt = Date.now(), unreachable);
  }
}
