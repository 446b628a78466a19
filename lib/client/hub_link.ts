import type { Caller } from "../hub/context.ts";
import type { ImportReport } from "../hub/transfer/import.ts";

/** The way to a Hub: the local database, or a server. Failures are thrown as `Failure`. */
export interface HubLink extends Disposable {
  call(name: string, input: unknown, caller: Caller, deadline?: AbortSignal): Promise<object>;
  exportData(): Promise<ReadableStream<Uint8Array>>;
  importData(bytes: Uint8Array<ArrayBuffer>): Promise<ImportReport>;
}
