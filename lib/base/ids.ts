// Crockford's base 32, which leaves out the letters that look like digits.
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

/** A random id of 5 bits a character. */
export function randomId(length: number): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => ALPHABET[byte & 31]).join("");
}

/** A new thread's id. It starts with a digit, so that its start is never mistaken for a word on a command line. */
export function newThreadId(): string {
  return Math.floor(Math.random() * 10) + randomId(9);
}

/** Whether text could be meant as a thread's id, even if it is mistyped or too short to name one. */
export function couldBeId(text: string): boolean {
  return /^\d[a-z\d]{0,11}$/i.test(text);
}
