/** A file name for any short text: 64-bit FNV-1a. Loading `node:crypto` would cost a hook more than its work. */
export function getShortHash(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}
