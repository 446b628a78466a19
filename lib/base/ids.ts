// Crockford's base 32, which leaves out the letters that look like digits.
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

/** A random id of 5 bits a character. The default length suits a thread, which people name by a prefix. */
export function randomId(length = 10): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => ALPHABET[byte & 31]).join("");
}

/** Whether text could be a thread's id, or enough of its start to name it. */
export function couldBeId(text: string): boolean {
  return new RegExp(`^[${ALPHABET}]{3,10}$`).test(text);
}
