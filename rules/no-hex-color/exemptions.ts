import { getProjectRelativePaths } from "../../src/project/roots.ts";
import { isTestFile } from "../../src/support/test-files.ts";
import { isConventionalTokenFile } from "../../src/tokens/location.ts";

/** Tools run these before the app is built, often where a TypeScript token file cannot be imported. */
const TOOL_CONFIG =
  /^(?:[^/]+\.config(?:\.[\w-]+)?|\.[\w-]+rc|\.storybook\/.+)\.[cm]?[jt]sx?$|(?:^|\/)tailwind\.(?:config|preset)\./;

/** Whether a file's path alone says that colours belong in it. */
export function isExemptFile(filename: string, { usesConventions }: { usesConventions: boolean }): boolean {
  const paths = getProjectRelativePaths(filename);
  const [nearest = ""] = paths;
  return (
    isTestFile(nearest) ||
    TOOL_CONFIG.test(nearest) ||
    (usesConventions && paths.some(isConventionalTokenFile))
  );
}
