import path from "node:path";

const LINTABLE = /\.(?:[cm]?[jt]sx?|jsonc?|sql|css|vue|svelte|astro)$/i;

/** Whether a file is worth asking ESLint about. The hook answers for all others without loading anything. */
export function mayBeLinted(file: string, extraRules: readonly string[]): boolean {
  const folders = path.dirname(file).split(path.sep);
  if (folders.includes("node_modules") || folders.includes(".git")) return false;
  return LINTABLE.test(file) || (extraRules.length > 0 && /\.(?:mdx?|ya?ml|html|graphql)$/i.test(file));
}
