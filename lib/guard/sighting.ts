import type { GuardEvent } from "./event.ts";
import type { Session, Sighting } from "./session.ts";

const MAX_SIGHTINGS = 64;
// Only the latest calls can still be running, and each verdict takes room.
const MAX_VERDICTS = 12;

/** A short stand-in for `text` (FNV-1a over its length and both ends), from which it cannot be read back. */
export function fingerprint(text: string): string {
  const sample = text.length > 2000 ? text.slice(0, 1000) + text.slice(-1000) : text;
  let hash = 0x811c9dc5 ^ text.length;
  for (let index = 0; index < sample.length; index++) hash = Math.imul(hash ^ sample.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}

/**
 * Notes that the hook entry `source` delivered an event. Gives its record, or undefined when it has been handled:
 * an agent may run its own, Claude Code's and the user's entry for one event.
 */
export function sight(session: Session, event: GuardEvent, source: string): Sighting | undefined {
  const key = fingerprint((event.callId ?? "") + ("call" in event ? JSON.stringify(event.call) : event.kind));
  const earlier = session.sightings.find((sighting) => sighting.key === key);
  if (earlier?.kind === event.kind) {
    // A call ends once. Any other event that one entry delivers again has happened again.
    if (event.kind === "after" && event.callId) return undefined;
    if (!earlier.sources.includes(source)) return void earlier.sources.push(source);
  }
  const sighting = { ...earlier, key, kind: event.kind, sources: [source] };
  const others = session.sightings.filter((other) => other !== earlier);
  session.sightings = [...others.slice("call" in event ? 1 - MAX_SIGHTINGS : -2), sighting];
  for (const old of session.sightings.filter(({ work }) => work).slice(0, -MAX_VERDICTS)) delete old.work;
  return sighting;
}
