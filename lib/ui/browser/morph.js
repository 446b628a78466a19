// Brings the page in line with a fresh copy, touching only what differs, so that focus and scroll stay put.
import { isEdited } from "./drafts.js";

function keyOf(node) {
  return `${node.nodeName} ${node.dataset?.key ?? node.dataset?.draft ?? node.classList?.[0] ?? ""}`;
}

/** Whether a form must be left exactly as it is. Its hidden values say what its writer saw. */
function inUse(form, background) {
  const typing = form.contains(document.activeElement) && document.activeElement.matches("input, textarea, select");
  return isEdited(form) || (background && (typing || form.ariaBusy || form.querySelector(".problem")));
}

function copyAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}

function morphChildren(old, fresh, update) {
  const spare = Map.groupBy(old.childNodes, keyOf);
  const pairs = [...fresh.childNodes].map((node) => [spare.get(keyOf(node))?.shift(), node]);
  for (const node of [...spare.values()].flat()) {
    const forms = node.querySelectorAll
      ? [...node.querySelectorAll("form"), ...node.matches("form") ? [node] : []]
      : [];
    if (!update.background || !forms.some((form) => inUse(form, true))) node.remove();
  }
  // From the end, and only what is out of order: a node that moves loses its focus.
  let next = null;
  for (const [kept, node] of pairs.reverse()) {
    if (kept) morph(kept, node, update);
    const inOrder = kept && (!next || kept.compareDocumentPosition(next) & Node.DOCUMENT_POSITION_FOLLOWING);
    next = inOrder ? kept : old.insertBefore(kept ?? node, next);
  }
}

/** Updates rows where they stand. One that left is dimmed, and a new one joins the end if there is room. */
function morphSteadily(old, fresh, update) {
  const arrivals = new Map([...fresh.children].map((row) => [keyOf(row), row]));
  for (const row of old.children) {
    const current = arrivals.get(keyOf(row));
    arrivals.delete(keyOf(row));
    if (current) morph(row, current, update);
    else row.classList.add("gone");
    update.heldBack ||= !current;
  }
  for (const row of arrivals.values()) {
    if (old.children.length < Number(old.dataset.steady)) old.append(row);
    else update.heldBack = true;
  }
}

/**
 * Makes `old` like `fresh`. An `update` in the `background` is one that the user did not ask for:
 * it moves no row, and sets `heldBack` if that left something out.
 */
export function morph(old, fresh, update) {
  if (old.isEqualNode(fresh) || old.dataset?.include) return;
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  if (old.matches("form") && inUse(old, update.background)) return;
  copyAttributes(old, fresh);
  if (update.background && old.dataset.steady) morphSteadily(old, fresh, update);
  else morphChildren(old, fresh, update);
  if (old.matches("form")) old.reset();
}
