// Writes that could not reach the Hub: one file each, synced to disk, named so that they sort in the order made.
import { ifPresent, readText, writePrivateFile } from "../base/files.ts";
import { namesIn } from "../base/folders.ts";
import type { Caller } from "../hub/context.ts";

/** A write that waits. */
export interface QueuedWrite {
  /** The Hub that it is for. */
  url: string;
  name: string;
  input: Record<string, unknown>;
  caller: Caller;
  /** When it was made, by this machine's clock, in milliseconds. */
  queued_at: number;
  /** Why the Hub would not take it. It is then kept for a person to read, and not sent again. */
  refused?: string;
}

/** A write in the outbox, with the file that holds it. */
export interface OutboxEntry extends QueuedWrite {
  path: string;
}

function fileNames(dataDir: string): string[] {
  return namesIn(`${dataDir}/outbox`).filter((name) => name.endsWith(".json"));
}

/** Puts a write on disk, behind all that wait already. */
export function enqueue(dataDir: string, write: QueuedWrite): void {
  // Counting on from the last file keeps the order even if the clock goes back.
  const position = Math.max(write.queued_at, (parseInt(fileNames(dataDir).at(-1) ?? "") || 0) + 1);
  rewrite({
    ...write,
    path: `${dataDir}/outbox/${String(position).padStart(15, "0")}-${write.caller.request_id}.json`,
  });
}

/** Stores an entry again, in the same position. */
export function rewrite({ path, ...write }: OutboxEntry): void {
  writePrivateFile(path, `${JSON.stringify(write, null, 2)}\n`);
}

/** Removes an entry that was delivered. Another process may have done so first. */
export function remove({ path }: OutboxEntry): void {
  ifPresent(() => Deno.removeSync(path));
}

/** Everything in the outbox, oldest first, read as it is asked for. */
export function* outboxEntries(dataDir: string): Generator<OutboxEntry> {
  for (const name of fileNames(dataDir)) {
    const path = `${dataDir}/outbox/${name}`;
    const text = readText(path);
    if (text === undefined) continue;
    let write: QueuedWrite;
    try {
      write = JSON.parse(text);
    } catch {
      write = { url: "", name: "", input: {}, caller: {}, queued_at: 0, refused: "the file is damaged" };
    }
    yield { ...write, path };
  }
}
