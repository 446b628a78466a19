// Crockford's base 32, which leaves out the letters that look like digits.
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

/** A random id of 5 bits a character. The default length suits a thread, which people name by a prefix. */
export function randomId(length = 10): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => ALPHABET[byte & 31]).join("");
}
