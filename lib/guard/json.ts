// Readers for JSON that may have any shape.

/** A JSON object. */
export type Fields = Record<string, unknown>;

/** The value of JSON text, or undefined when it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** `value` as an object, also when it is one written as JSON text. Anything else has no fields. */
export function fieldsOf(value: unknown): Fields {
  const parsed = typeof value === "string" ? parseJson(value) : value;
  return typeof parsed === "object" && parsed !== null && !Array.isArray(parsed) ? parsed as Fields : {};
}

/** `value` if it is text, or else `""`. */
export function textOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

/** `value` if it is a list, or else an empty one. */
export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
