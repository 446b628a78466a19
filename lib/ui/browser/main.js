// Every page works without this. It adds updates in place, drafts, copying and shortcuts.
import { dropAllDrafts, keepDraft, restoreDrafts } from "./drafts.js";
import { putAway, search, send } from "./forms.js";
import { listenForKeys } from "./keys.js";
import { loadIncludes, toast, watch } from "./live.js";

const notice = document.getElementById("notice");

function copyBySelecting(text) {
  const focused = document.activeElement;
  const box = Object.assign(document.createElement("textarea"), { value: text, className: "unseen", readOnly: true });
  focused.after(box);
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  focused.focus();
  if (!copied) throw new Error("Not copied");
}

async function copy({ dataset, href }) {
  try {
    // Over plain http, as on a tailnet, there is no clipboard interface.
    await (navigator.clipboard ? navigator.clipboard.writeText(dataset.copy) : copyBySelecting(dataset.copy));
    notice.replaceChildren(toast(href ? "Copied. Paste it to your agent." : "Copied."));
    notice.firstChild.classList.add("fleeting");
  } catch {
    if (href) location.assign(href);
    else notice.replaceChildren(toast("This browser would not copy it. Select the text instead."));
  }
}

/** Puts the cursor in a form that was just folded open. */
function enter(details) {
  const field = details.querySelector(":scope > form :is(input:not([type=hidden]), textarea, select)");
  field?.focus();
  if (field?.selectionStart === 0) field.selectionStart = field.value.length;
}

document.addEventListener("click", (event) => {
  const within = (selector) => event.target.closest(selector);
  // The Hub answers within a double click, so its second half would land on the next thread or step.
  if (event.detail > 1 && within("[type=submit]")) return event.preventDefault();
  const onValue = within(".value") && !within("a, button, form") && getSelection().type !== "Range";
  const details = onValue ? within(".value").nextElementSibling : within("summary")?.parentElement;
  if (details) {
    event.preventDefault();
    if ((details.open = !details.open)) enter(details);
  } else if (within("[data-copy]")) {
    event.preventDefault();
    copy(within("[data-copy]"));
  } else if (within("[type=reset], [data-discard]")) putAway(within("form"));
  else if (within("[data-close]")) notice.replaceChildren();
});

document.addEventListener("input", ({ target: { form } }) => {
  // "Saved" must not stand beside text that is not.
  notice.replaceChildren();
  if (form?.role === "search") search(form);
  else keepDraft(form);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.native === "sign-out") dropAllDrafts();
  if (form.dataset.native || !document.body.matches(".framed")) return;
  event.preventDefault();
  if (form.role === "search") search(form);
  else send(form, event.submitter);
});

// Only a search adds a step to this document's history.
addEventListener("popstate", () => {
  const box = document.getElementById("search");
  if (box && box.value !== (new URLSearchParams(location.search).get("q") ?? "")) location.reload();
});

restoreDrafts();
loadIncludes();
listenForKeys();
if (document.body.matches(".framed")) watch();
