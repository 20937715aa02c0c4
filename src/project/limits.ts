/** Past this size a file is generated, and parsing it would outlast a hook's time-out. */
const MAX_LINTED_MIB = 2;
export const MAX_LINTED_BYTES = MAX_LINTED_MIB * 1024 * 1024;

export function isTooLargeToLint(text: string): boolean {
  return Buffer.byteLength(text) > MAX_LINTED_BYTES;
}

export function describeTooLarge(name: string): string {
  return `${name} was not checked: it is larger than ${MAX_LINTED_MIB} MiB. If it is generated, ignore it in the ESLint config.`;
}
