import os from "node:os";
import { afterAll } from "vitest";
import { removeTemporaryFolders } from "./project.ts";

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
});
// It slows the start of every Node process, and no test makes a TLS connection.
delete process.env.NODE_EXTRA_CA_CERTS;

afterAll(removeTemporaryFolders);
