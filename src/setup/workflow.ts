import { parse } from "yaml";
import { listFolder } from "../platform/files/read.ts";
import type { Client } from "../agents/client.ts";
import { copyFile, removeCopy, type Installation } from "./installation.ts";
import { getTemplatePath, readTemplate } from "./launcher.ts";

const PURPOSE = "skill or subagent";

/** The skill that every project gets. The others, and the subagents, belong to the workflow. */
const RULES_SKILL = "team-rules";

interface Subagent {
  name: string;
  description: string;
  prompt: string;
  /** The template as it stands, which is in Claude Code's format. */
  source: string;
}

function renderSubagent(
  subagent: Subagent,
  { subagents: { folder, format, frontMatter = "" } }: Client,
): [file: string, text: string] {
  const { name, description, prompt, source } = subagent;
  if (format === "toml") {
    // A JSON string is also a TOML basic string.
    const fields = Object.entries({ name, description, developer_instructions: prompt });
    return [
      `${folder}/${name}.toml`,
      fields.map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`).join(""),
    ];
  }
  // Tool names differ between clients, so the portable form names none, and the tools are inherited.
  const portable = `---\nname: ${name}\ndescription: ${JSON.stringify(description)}\n${frontMatter}---\n\n${prompt}\n`;
  return [`${folder}/${name}.md`, format === "claude" ? source : portable];
}

function readSubagent(fileName: string): Subagent {
  const source = readTemplate("agents", fileName);
  const [, frontMatter = "", ...body] = source.split(/^---\r?$/m);
  const { name, description } = parse(frontMatter) as { name: string; description: string };
  return { name, description, prompt: body.join("---").trim(), source };
}

/** By path, the skills and subagents of these clients. Those that read the same folder share one copy. */
function getSkillFiles(clients: Client[], hasWorkflow: boolean): Map<string, string> {
  const skills = hasWorkflow ? listFolder(getTemplatePath("skills")).sort() : [RULES_SKILL];
  const subagents = hasWorkflow ? listFolder(getTemplatePath("agents")).sort().map(readSubagent) : [];
  const files = new Map<string, string>();
  for (const client of clients) {
    for (const skill of skills) {
      files.set(`${client.skillsFolder}/${skill}/SKILL.md`, readTemplate("skills", skill, "SKILL.md"));
    }
    for (const subagent of subagents) files.set(...renderSubagent(subagent, client));
  }
  return files;
}

export function installSkills(installation: Installation, clients: Client[]): void {
  const { plan, record } = installation;
  for (const [file, text] of getSkillFiles(clients, record.workflow)) {
    copyFile(installation, file, PURPOSE, text);
    if (!(file in record.copies) && plan.read(file) !== text) {
      plan.todos.push(`${file} is the project's own, and was kept. Move it away to get guardlint's.`);
    }
  }
}

export function uninstallSkills(
  installation: Installation,
  clients: Client[],
  remaining: Client[],
  { onlyWorkflow = false },
): void {
  const needed = new Map([
    ...getSkillFiles(remaining, true),
    ...getSkillFiles(onlyWorkflow ? clients : [], false),
  ]);
  for (const file of getSkillFiles(clients, true).keys()) {
    if (needed.has(file) || !(file in installation.record.copies)) continue;
    if (!removeCopy(installation, file, PURPOSE))
      installation.plan.todos.push(`${file} was changed, so it was kept.`);
  }
}
