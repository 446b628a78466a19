// Keyboard shortcuts. A control names its own key in data-shortcut.
import { stored } from "./drafts.js";

const SETTING = "adhd-hub shortcuts";
/** Where a key leads on a page that has no control for it. */
const ELSEWHERE = { "/": "/ui/work#search", c: "/ui/#capture" };

function step(by) {
  const rows = [...document.querySelectorAll("a.row")];
  const at = rows.indexOf(document.activeElement);
  rows[at < 0 ? 0 : at + by]?.focus();
}

function onKey(event) {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (event.isComposing) return;
  if (key === "Enter" && (ctrlKey || metaKey)) return target.form?.requestSubmit();
  if (key === "Escape" && target.form?.closest("details")) {
    // It only folds the form away: the text is still there when it is opened again.
    const summary = target.form.closest("details").querySelector("summary");
    return summary.click(), summary.focus();
  }
  if (key === "Escape") return target.blur();
  if (key === "ArrowDown" && target.type === "search") return event.preventDefault(), step(1);
  const typing = target.matches("input:not([type=checkbox]), textarea, select");
  if (typing || ctrlKey || metaKey || altKey || !document.getElementById("use-shortcuts")?.checked) return;
  if (key === "j" || key === "k") return step(key === "j" ? 1 : -1);
  if (event.repeat) return;
  const control = document.querySelector(`[data-shortcut="${CSS.escape(key)}"]`);
  if (control || ELSEWHERE[key]) event.preventDefault();
  if (control) control[control.matches("input") ? "focus" : "click"]();
  else if (ELSEWHERE[key]) location.assign(ELSEWHERE[key]);
}

/** Starts listening for shortcuts. They can be turned off, since dictation can set them off. */
export function listenForKeys() {
  const setting = document.getElementById("use-shortcuts");
  if (!setting) return;
  setting.checked = !stored((storage) => storage.getItem(SETTING));
  setting.addEventListener("change", () => stored((storage) => storage.setItem(SETTING, setting.checked ? "" : "off")));
  document.addEventListener("keydown", onKey);
}
