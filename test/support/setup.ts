import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { afterAll, vi } from "vitest";
import { PACKAGE_ROOT, removeTemporaryFolders } from "./project.ts";

// Neither the developer's own settings nor a git hook that started the tests may reach them.
for (const name of Object.keys(process.env)) {
  if (/^(?:GIT_|GUARDLINT_|HARNESS_|AWS_|LEFTHOOK|HUSKY|CLAUDE_|GEMINI_|CURSOR_|CODEX_|COPILOT_)/.test(name))
    delete process.env[name];
}
Object.assign(process.env, {
  GIT_CONFIG_GLOBAL: os.devNull,
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.com",
  GIT_EDITOR: "true",
  GIT_TEMPLATE_DIR: path.join(import.meta.dirname, "git-template"),
  NODE_OPTIONS: `--require ${JSON.stringify(path.join(import.meta.dirname, "compile-cache.cjs"))}`,
});
// It slows the start of every Node process, and no test makes a TLS connection.
delete process.env.NODE_EXTRA_CA_CERTS;

// The next test file runs in this same process, and inherits only the packages that are loaded.
const startingEnv = { ...process.env };
afterAll(() => {
  vi.useRealTimers().restoreAllMocks().unstubAllEnvs().unstubAllGlobals().resetModules();
  for (const name of Object.keys(process.env)) if (!(name in startingEnv)) delete process.env[name];
  Object.assign(process.env, startingEnv);
  process.chdir(PACKAGE_ROOT);
  // typescript-eslint remembers each config's folder, and refuses to parse once it knows two.
  for (const [file, { exports }] of Object.entries(createRequire(import.meta.url).cache))
    if (/typescript-estree.dist.index\.js$/.test(file)) exports.clearCaches();
  removeTemporaryFolders();
});
