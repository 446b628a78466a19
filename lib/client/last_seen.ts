// The last answers that the Hub gave, to go by while it is out of reach.
import { ifPresent, readText, writePrivateFile } from "../base/files.ts";

const MOST_KEPT = 60;

/** A result, and when it was received. */
export interface Seen<Result> {
  at: string;
  result: Result;
}

type Entry = Seen<unknown> & { kind: string; place: string };

function read(dataDir: string): Entry[] {
  try {
    return [...JSON.parse(readText(`${dataDir}/last-seen.json`) ?? "[]")];
  } catch {
    // It is only a cache.
    return [];
  }
}

/** Keeps a result. `kind` says which Hub and which question; `place`, from where it was asked. */
export function keepSeen(dataDir: string, kind: string, place: string, seen: Seen<unknown>): void {
  const others = read(dataDir).filter((entry) => entry.kind !== kind || entry.place !== place);
  try {
    writePrivateFile(
      `${dataDir}/last-seen.json`,
      JSON.stringify([{ kind, place, ...seen }, ...others].slice(0, MOST_KEPT)),
    );
  } catch {
    // A read-only home must not hide an answer that did arrive.
  }
}

/** The latest result of a kind, from this place or, without one, from any. */
export function lastSeen<Result>(dataDir: string, kind: string, place?: string): Seen<Result> | undefined {
  return read(dataDir).find((entry) => entry.kind === kind && (place === undefined || entry.place === place)) as
    | Seen<Result>
    | undefined;
}

/** Drops everything kept, since some of it may be what was just erased. */
export function forgetSeen(dataDir: string): void {
  ifPresent(() => Deno.removeSync(`${dataDir}/last-seen.json`));
}
