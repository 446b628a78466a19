import { dataDir, type Env } from "../base/folders.ts";
import { fileSecrets, memorySecrets } from "../base/secrets.ts";
import type { Hub } from "./context.ts";
import { memoryStore, openStore } from "./open_store.ts";

/** The Hub in this user's data folder. */
export async function openHub(env: Env): Promise<Hub> {
  const folder = dataDir(env);
  return { store: await openStore(folder), secrets: fileSecrets(folder), env, dataDir: folder, now: () => new Date() };
}

/** An empty Hub that touches no file. */
export function memoryHub(now: () => Date = () => new Date(), env: Env = {}): Hub {
  return { store: memoryStore(), secrets: memorySecrets(), env, now };
}
