// The resident lint worker: `node worker.cjs <worktree>`. The hook starts it.
import { fileURLToPath } from "node:url";
import { loadConfigOrDefaults } from "../src/project/config/load.ts";
import { serve } from "../src/lint/worker/server.ts";
import { warmUp } from "../src/lint/worker/warm-up.ts";
import { getHookLinter, getLoadedConfigs, reviewHere } from "./review.ts";

const [root = "."] = process.argv.slice(2);
const { extraRules } = loadConfigOrDefaults(root).config.lint;

void serve({
  workerFile: fileURLToPath(import.meta.url),
  root,
  review: reviewHere,
  getLoadedConfigs,
  warmUp: warmUp(root, getHookLinter(extraRules)),
});
