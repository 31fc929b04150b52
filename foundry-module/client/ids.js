/** Random identifiers. */

const ID_BYTE_COUNT = 12;

/** Returns 24 random hexadecimal digits. `crypto.randomUUID` is unavailable on pages served over plain HTTP. */
export function generateId() {
  const bytes = crypto.getRandomValues(new Uint8Array(ID_BYTE_COUNT));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
