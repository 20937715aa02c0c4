import path from "node:path";
import { createDerivedCache, projectFiles } from "../../project/files.ts";
import { parseRule } from "./format/parse.ts";
import { catchFault, isFault, isRuleFileName, RULES_FOLDER, type RuleFault, type TeamRule } from "./rule.ts";

const cached = createDerivedCache<TeamRule | RuleFault | undefined>();

/** A repository's rule files, by path from its root, as the lint scope sees them. */
export function listRuleFiles(root: string): string[] {
  return projectFiles
    .list(path.join(root, RULES_FOLDER))
    .filter(isRuleFileName)
    .sort()
    .map((name) => `${RULES_FOLDER}/${name}`);
}

/** The same object for as long as the file stays as it is. `undefined` when it is absent. */
export function readTeamRule(root: string, file: string): TeamRule | RuleFault | undefined {
  return cached(path.join(root, file), () =>
    catchFault(file, () => {
      const text = projectFiles.readText(path.join(root, file));
      return text === undefined ? undefined : parseRule(file, text);
    }),
  );
}

/** The rules that load, which may yet fail their examples, and why the others do not. */
export function readTeamRules(root: string): { rules: TeamRule[]; faults: RuleFault[] } {
  const all = listRuleFiles(root).flatMap((file) => readTeamRule(root, file) ?? []);
  return { rules: all.flatMap((each) => (isFault(each) ? [] : each)), faults: all.filter(isFault) };
}
