// What was typed but not saved outlives a reload, a closed tab and an expired sign-in.
const PREFIX = "adhd-hub draft ";

/** Runs `use` on the storage, which a browser may refuse or find full. */
export function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** Whether a form holds anything but what the Hub put there. */
export function isEdited(form) {
  return [...form.elements].some((field) => {
    if (field.type === "checkbox") return field.checked !== field.defaultChecked;
    if (field.options) return [...field.options].some((option) => option.selected !== option.defaultSelected);
    return "defaultValue" in field && field.value !== field.defaultValue;
  });
}

/** It includes what the writer had seen, so that an old draft still asks before it replaces newer text. */
function keptFields(form) {
  return [...form.elements].filter(({ name, type }) =>
    type === "hidden" ? name === "seen" : name && type !== "password"
  )
    .filter(({ type }) => type !== "submit");
}

const property = (field) => field.type === "checkbox" ? "checked" : "value";

/** Forgets a form's draft. */
export function dropDraft(form) {
  stored((storage) => storage.removeItem(PREFIX + form.dataset.draft));
}

/** Remembers what a form holds. */
export function keepDraft(form) {
  if (!form?.dataset.draft) return;
  if (!isEdited(form)) return dropDraft(form);
  const values = Object.fromEntries(keptFields(form).map((field) => [field.name, field[property(field)]]));
  stored((storage) => storage.setItem(PREFIX + form.dataset.draft, JSON.stringify(values)));
}

const met = new WeakSet();

/** Puts drafts back into the forms that are new to the page, and folds those open. */
export function restoreDrafts() {
  for (const form of document.querySelectorAll("form[data-draft]")) {
    if (met.has(form)) continue;
    met.add(form);
    const values = stored((storage) => JSON.parse(storage.getItem(PREFIX + form.dataset.draft)));
    if (!values || isEdited(form)) continue;
    for (const field of keptFields(form)) if (field.name in values) field[property(field)] = values[field.name];
    if (!isEdited(form)) dropDraft(form);
    else form.closest("details")?.setAttribute("open", "");
  }
}

/** Forgets every draft. */
export function dropAllDrafts() {
  stored((storage) => Object.keys(storage).forEach((key) => key.startsWith(PREFIX) && storage.removeItem(key)));
}
