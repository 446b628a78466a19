/** The inbox's tables: part of the first schema version. */
export const FORGE_SCHEMA: string = "";

/** The inbox's tables that an export holds, parents first. */
export const EXPORTED_FORGE_TABLES: readonly string[] = [];
