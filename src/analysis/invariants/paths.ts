export const EXTENSIONS = ["ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs"];

export function isScript(file: string): boolean {
  return EXTENSIONS.includes(file.slice(file.lastIndexOf(".") + 1));
}
