import path from "node:path";

const OUTPUT_NAMES = new Set(
  `node_modules dist build out target coverage storybook-static playwright-report test-results next-env.d.ts .next .nuxt
  .output .svelte-kit .astro .expo .turbo .nx .vite .docusaurus .cache .parcel-cache .eslintcache .nyc_output __pycache__
  .pytest_cache .DS_Store`.split(/\s+/),
);

/** Whether a tool makes this file or folder again. Any other that git ignores, such as `.env`, may be the only one of its kind. */
export function isOutput(file: string): boolean {
  return /\.(?:log|tsbuildinfo)$/.test(file) || OUTPUT_NAMES.has(path.basename(file));
}
