// A form says which values its writer saw, so that it never silently replaces what an agent wrote since.
import { Failure } from "../base/failure.ts";
import { sha256 } from "../base/sha256.ts";
import type { Thread, ThreadFields } from "../hub/thread.ts";
import type { FieldName } from "./labels.ts";
import type { Values } from "./visit.ts";

/** Stands for the values of some fields. */
export function fingerprint(thread: Partial<ThreadFields>, names: readonly FieldName[]): string {
  return sha256(JSON.stringify(names.map((name) => thread[name]))).slice(0, 16);
}

/** A save that waits for the owner to say whose version stays. */
export class ChangedMeanwhile extends Failure {
  constructor(readonly thread: Thread, readonly names: readonly FieldName[]) {
    super("conflict", "This has been changed since, so nothing is saved yet.");
  }
}

/** Fails unless the fields are as the form's writer last saw them. */
export function checkSeen(thread: Thread, names: readonly FieldName[], form: Values): void {
  if ((form.overwrite ?? form.seen) !== fingerprint(thread, names)) throw new ChangedMeanwhile(thread, names);
}
