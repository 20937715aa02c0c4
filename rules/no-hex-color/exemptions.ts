import { getProjectRelativePaths } from "../../src/project/roots.ts";
import { isTestFile } from "../../src/support/test-files.ts";
import { isConventionalTokenFile } from "../../src/tokens/location.ts";

/** A project's config files and dot folders. Tools run these before the app is built, often unable to import tokens. */
const TOOL_FILE =
  /^(?:[^/]+\.config(?:\.[\w-]+)?\.[cm]?[jt]s$|\.(?!\.\/))|(?:^|\/)tailwind\.(?:config|preset)\./;

/** Whether a file's path alone says that colours belong in it. */
export function isExemptFile(filename: string, { usesConventions }: { usesConventions: boolean }): boolean {
  const paths = getProjectRelativePaths(filename);
  const [nearest = ""] = paths;
  return (
    isTestFile(nearest) || TOOL_FILE.test(nearest) || (usesConventions && paths.some(isConventionalTokenFile))
  );
}
