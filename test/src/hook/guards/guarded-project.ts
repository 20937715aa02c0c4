import path from "node:path";
import { createProject, openProject, RECOMMENDED_CONFIG } from "../../../support/project.ts";

/** The non-empty lines of a block of commands. */
export const lines = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** A guarded project on `main`, with a branch `topic` and a linked worktree on `feat/x` beside it. */
export function createGuardedProject(files = {}) {
  const main = createProject({
    ".gitignore": "node_modules\ndist\ntmp\n",
    "package.json": { name: "app", type: "module", devDependencies: { guardlint: "^0.1.0", zod: "^4.0.0" } },
    ".claude/settings.json": "{}\n",
    ".husky/pre-commit": "npm test\n",
    "eslint.config.js": RECOMMENDED_CONFIG,
    "guardlint.config.json": "{}\n",
    "lefthook.yml": "pre-push: {}\n",
    "README.md": "# App\n",
    "docs/hooks.md": "# Hooks\n",
    "src/app.ts": "export const app = 1;\n",
    ...files,
  });
  main.write({ ".git/hooks/pre-push": "#!/bin/sh\n" });
  main.git("branch", "topic");
  const folder = path.join(main.root, "../app-x");
  main.git("worktree", "add", "-q", "-b", "feat/x", folder);
  return { main, worktree: openProject(folder) };
}

/** The same, with a stash and with uncommitted work in both checkouts. */
export function createDirtyProject() {
  const checkouts = createGuardedProject();
  checkouts.main.write({ "README.md": "# Stashed\n" });
  checkouts.main.git("stash");
  for (const checkout of Object.values(checkouts))
    checkout.write({ "src/app.ts": "export const app = 2;\n", "notes.md": "To do\n" });
  return checkouts;
}
