// Adding, finding and removing the file of a rule.
import path from "node:path";
import { splitFrontMatter } from "../../analysis/team-rules/format/front-matter.ts";
import { getIdOfFile, parseRule, RULE_ID } from "../../analysis/team-rules/format/parse.ts";
import { listRuleFiles } from "../../analysis/team-rules/load.ts";
import {
  catchFault,
  isFault,
  isRuleFileName,
  RULES_FOLDER,
  toRuleId,
  type RuleFault,
  type TeamRule,
} from "../../analysis/team-rules/rule.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { writeFile } from "../../platform/files/write.ts";
import { listSome } from "../../platform/lists.ts";
import { proveRule } from "./faults.ts";

export interface Draft {
  id: string;
  /** With LF line ends. */
  text: string;
  replace?: boolean;
  /** Takes the place of the text's own `source`. */
  source?: string;
}

/** Saves a rule that passes its examples. For any other, returns its faults and changes nothing. */
export function saveRule(root: string, draft: Draft): TeamRule | RuleFault[] {
  const id = toRuleId(draft.id);
  if (!RULE_ID.test(id) || !isRuleFileName(`${id}.md`))
    throw new GuardlintError(
      `"${draft.id}" cannot be a rule's id. Use letters, digits, \`-\`, \`_\` and \`.\`, and not "readme".`,
    );
  // Two names that differ in case are one file on some systems.
  const existing = listRuleFiles(root).find((file) => getIdOfFile(file).toLowerCase() === id.toLowerCase());
  if (existing !== undefined && !draft.replace)
    throw new GuardlintError(`${existing} exists. Choose another id, or add --replace.`);

  const file = existing ?? `${RULES_FOLDER}/${id}.md`;
  const drafted = catchFault(file, () => parseRule(file, draft.text));
  const faults = isFault(drafted) ? [drafted] : proveRule(drafted, root);
  if (faults.length > 0) return faults;
  const text = draft.source === undefined ? draft.text : withSource(draft.text, draft.source);
  const rule = parseRule(file, text);
  writeFile(path.join(root, file), text);
  return rule;
}

/** The files of these rules, from the root, or of all when none is named. */
export function findRuleFiles(root: string, ids: readonly string[]): string[] {
  const files = listRuleFiles(root);
  if (ids.length === 0) return files;
  return [...new Set(ids.map(toRuleId))].map((id) => {
    const file = files.find((each) => getIdOfFile(each) === id);
    if (file !== undefined) return file;
    const known = files.length > 0 ? `It has ${listSome(files.map(getIdOfFile), 10)}.` : "It has none.";
    throw new GuardlintError(`There is no rule "${id}" in ${RULES_FOLDER}. ${known}`);
  });
}

function withSource(text: string, source: string): string {
  const { entries, bodyLine } = splitFrontMatter(text);
  const old = entries.find(({ key }) => key.toLowerCase() === "source");
  const lines = text.split("\n");
  lines.splice((old?.line ?? bodyLine) - 1, old?.text.split("\n").length ?? 0, `source: ${source}`);
  return lines.join("\n");
}
