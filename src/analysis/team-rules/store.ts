import { writeFile } from "../../platform/files/write.ts";
import { runInLintScope } from "../../project/scope.ts";
import { diskView } from "../../project/view.ts";
import { readTeamRules } from "./load.ts";

export function parseAndStore(root: string, file: string, key: string): ReturnType<typeof readTeamRules> {
  const read = runInLintScope({ view: diskView }, () => readTeamRules(root));
  try {
    writeFile(file, JSON.stringify({ key, ...read }));
  } catch {
    // Where git's folder is read-only, the rules are parsed each time.
  }
  return read;
}
