import { sameValue, SOURCE_FIELDS, type SourceField, type SourceFields } from "./fields.ts";

/** One field as it was at the last import, as it is on the Hub, and as it is on the forge. */
export interface FieldComparison {
  field: SourceField;
  previous: string | string[];
  hub: string | string[];
  forge: string | string[];
  state: "same" | "hub_changed" | "forge_changed" | "conflict";
}

/** How the owner settles a refresh. */
export type Resolution = { choice: "forge" | "hub" } | { choice: "manual"; values: Partial<SourceFields> };

/** What a refresh does. */
export interface Merge {
  /** The thread's fields that take a new value. */
  changes: Partial<SourceFields>;
  /** The base for the next merge. A field in conflict keeps its old base, and so stays in conflict. */
  base: SourceFields;
  conflicts: SourceField[];
}

function stateOf({ field, previous, hub, forge }: Omit<FieldComparison, "state">): FieldComparison["state"] {
  if (sameValue(hub, forge)) return "same";
  if (sameValue(forge, previous)) return "hub_changed";
  if (sameValue(hub, previous)) return "forge_changed";
  // A title that was changed on the Hub is no longer the to set.
  return field === "title" ? "hub_changed" : "conflict";
}

/** Lines up the three versions of each field. */
export function compare(base: SourceFields, hub: SourceFields, forge: SourceFields): FieldComparison[] {
  return SOURCE_FIELDS.map((field) => {
    const values = { field, previous: base[field], hub: hub[field], forge: forge[field] };
    return { ...values, state: stateOf(values) };
  });
}

function winner(row: FieldComparison, resolution: Resolution | undefined): string | string[] | undefined {
  const manual = resolution?.choice === "manual" ? resolution.values[row.field] : undefined;
  if (manual !== undefined) return manual;
  if (resolution?.choice === "hub" || row.state === "same" || row.state === "hub_changed") return row.hub;
  return row.state === "forge_changed" || resolution?.choice === "forge" ? row.forge : undefined;
}

/** Merges field by field. Without a resolution, a field that both sides changed keeps the Hub's value. */
export function merge(rows: readonly FieldComparison[], resolution?: Resolution): Merge {
  const changes: Record<string, unknown> = {};
  const base: Record<string, unknown> = {};
  const conflicts: SourceField[] = [];
  for (const row of rows) {
    const value = winner(row, resolution);
    base[row.field] = value === undefined ? row.previous : row.forge;
    if (value === undefined) conflicts.push(row.field);
    else if (!sameValue(value, row.hub)) changes[row.field] = value;
  }
  return { changes, base: base as unknown as SourceFields, conflicts };
}
