import type { Client } from "../../agents/client.ts";
import { passed, warned, type Outcome } from "./result.ts";
import { runProbe } from "./shell.ts";

/** Says nothing of a client that is not on the PATH, as in CI or where an editor brings its own copy. */
export function checkVersion(root: string, { title, binaries, minimum }: Client): Outcome | undefined {
  if (!minimum) return undefined;
  const { status, stdout } = runProbe(`${binaries[0] ?? ""} --version`, { cwd: root, input: "", env: {} });
  const version = /\d+\.\d+\.\d+/.exec(stdout)?.[0];
  if (status !== 0 || version === undefined) return undefined;
  return version.localeCompare(minimum.version, "en", { numeric: true }) >= 0
    ? passed(version)
    : warned(`${title} ${version} ${minimum.fault}.`, `Update it to ${minimum.version} or later.`);
}
