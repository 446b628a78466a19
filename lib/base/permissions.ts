/** Every kind of permission that the program starts with. The launcher and the binary take their flags from here. */
export const PERMISSIONS = ["read", "write", "net", "env", "run", "sys"] as const;

/** One kind of permission. */
export type Permission = typeof PERMISSIONS[number];

/** Gives up, for the rest of the process, every permission that is not in `kept`. */
export function keepOnly(kept: readonly Permission[]): void {
  for (const name of PERMISSIONS) if (!kept.includes(name)) Deno.permissions.revokeSync({ name });
}
