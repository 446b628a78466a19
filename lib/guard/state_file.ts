import { Failure } from "../base/failure.ts";
import { ifPresent } from "../base/files.ts";
import type { Repository } from "../base/git.ts";
import { openGuardFile, overwrite } from "./guard_file.ts";
import { guardDir } from "./settings.ts";
import { MAX_STATE_SIZE, State } from "./state.ts";

const NAME = "continuity-guard.json";
// A queue of hooks that keeps moving is worth waiting in. A holder that is stuck is not.
const STUCK_MS = 2000;
const LONGEST_WAIT_MS = 8000;

function lock(file: Deno.FsFile, exclusive: boolean): void {
  let [startedAt, movedAt, version] = [Date.now(), 0, NaN];
  while (!file.tryLockSync(exclusive)) {
    const [now, latest] = [Date.now(), file.statSync().mtime?.getTime() ?? 0];
    if (latest !== version) [movedAt, version] = [now, latest];
    if (now - movedAt > STUCK_MS || now - startedAt > LONGEST_WAIT_MS) {
      throw new Failure("store_failed", `Cannot lock ${NAME}: another process has held it for too long.`);
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1 + Math.min(20, (now - startedAt) / 10));
  }
}

function load(file: Deno.FsFile): State {
  // A character takes up to three bytes. Anything longer was not written by the guard.
  const bytes = new Uint8Array(Math.min(file.statSync().size, 4 * MAX_STATE_SIZE));
  let length = 0;
  for (let count; length < bytes.length && (count = file.readSync(bytes.subarray(length)));) length += count;
  return new State(new TextDecoder().decode(bytes));
}

/** Opens the state file for `updateState`, which then needs no permission. */
export function openStateFile(repository: Repository): Deno.FsFile {
  return openGuardFile(repository, NAME);
}

/** Changes the state under a lock, and closes the file. It throws, rather than give a result that was not saved. */
export function updateState<T>(opened: Deno.FsFile, change: (state: State) => T): T {
  using file = opened;
  lock(file, true);
  const state = load(file);
  const result = change(state);
  overwrite(file, state.serialize());
  return result;
}

/** The state as it is now. It creates nothing. */
export function readState(repository: Repository): State {
  const path = `${guardDir(repository)}/${NAME}`;
  if (!ifPresent(() => Deno.lstatSync(path))?.isFile) return new State();
  using file = Deno.openSync(path);
  lock(file, false);
  return load(file);
}
