/** A quick 32-bit hash (FNV-1a, with its high bits mixed down). It tells texts apart, and keeps no secret. */
export function quickHash(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash ^ hash >>> 15) >>> 0;
}
