import path from "node:path";
import { readText } from "../../platform/files/read.ts";
import { alwaysPasses } from "../../platform/shell/always-passes.ts";
import { parseManifest } from "../../project/manifest.ts";

/** Returns the test of whether an action, run at the root, exits 0 whatever the state of the code. */
export function createAlwaysPassesTest(root: string): (action: string) => boolean {
  const scripts = parseManifest(readText(path.join(root, "package.json")))?.scripts ?? {};
  return (action) => alwaysPasses(action, scripts);
}
