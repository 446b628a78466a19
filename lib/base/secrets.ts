import { ifPresent, readText, writePrivateFile } from "./files.ts";

/** Named secrets, kept apart from the database so that no export or backup holds them. */
export interface Secrets {
  get(name: string): string | undefined;
  /** Undefined removes the secret. */
  set(name: string, value: string | undefined): void;
}

/** Secrets under `secrets/` in the data folder: one file each, with mode 0600. */
export function fileSecrets(dataDir: string): Secrets {
  const pathOf = (name: string) => `${dataDir}/secrets/${encodeURIComponent(name)}`;
  return {
    get: (name) => readText(pathOf(name))?.trim(),
    set(name, value) {
      if (value === undefined) ifPresent(() => Deno.removeSync(pathOf(name)));
      else writePrivateFile(pathOf(name), `${value}\n`);
    },
  };
}

/** Secrets that last as long as the process. */
export function memorySecrets(): Secrets {
  const values = new Map<string, string | undefined>();
  return { get: (name) => values.get(name), set: (name, value) => void values.set(name, value) };
}
