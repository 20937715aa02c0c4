/** Past this size a file is generated, and parsing it would outlast a hook's time-out. */
export const MAX_LINTED_BYTES = 2 * 1024 * 1024;

export function isTooLargeToLint(text: string): boolean {
  return Buffer.byteLength(text) > MAX_LINTED_BYTES;
}
