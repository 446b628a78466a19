import { Failure } from "../base/failure.ts";

/** How much a request may send, and how long it may take over it. */
interface BodyLimit {
  bytes: number;
  ms: number;
}

/** Room for the longest note in any script. */
export const USUAL_BODY: BodyLimit = { bytes: 4 * 1024 ** 2, ms: 20_000 };

function tooLarge(limit: number): Failure {
  return new Failure("too_large", `Cannot take this request: its body is over the limit of ${limit / 1024 ** 2} MB.`);
}

function refusal(why: string, cause?: unknown): Failure {
  return new Failure("invalid", `Cannot take this request: its body ${why}.`, { cause });
}

function readCounting(body: ReadableStream<Uint8Array>, limit: number): Promise<Uint8Array<ArrayBuffer>> {
  let size = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      if ((size += chunk.length) > limit) throw tooLarge(limit);
      controller.enqueue(chunk);
    },
  });
  return new Response(body.pipeThrough(counter)).bytes();
}

/** A request's body, unless it is too large or arrives too slowly. */
export async function readBody(
  request: Request,
  { bytes, ms }: BodyLimit = USUAL_BODY,
): Promise<Uint8Array<ArrayBuffer>> {
  const declared = request.headers.get("content-length");
  if (Number(declared) > bytes) throw tooLarge(bytes);
  // With a declared length the server enforces the size, and the body is read in one step.
  const reading = declared === null && request.body ? readCounting(request.body, bytes) : request.bytes();
  const late = Promise.withResolvers<never>();
  const timer = setTimeout(() => late.reject(refusal(`did not arrive within ${ms / 1000} s`)), ms);
  try {
    return await Promise.race([reading, late.promise]);
  } catch (cause) {
    throw cause instanceof Failure ? cause : refusal("was cut off", cause);
  } finally {
    clearTimeout(timer);
  }
}

/** A request's body as text. */
export async function readBodyText(request: Request): Promise<string> {
  return new TextDecoder().decode(await readBody(request));
}

/** The same request with its body read within the limits, for a handler that reads bodies itself. */
export async function withBodyRead(request: Request): Promise<Request> {
  const { url, method, headers } = request;
  return method === "GET" || method === "HEAD"
    ? request
    : new Request(url, { method, headers, body: await readBody(request) });
}
