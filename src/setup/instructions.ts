import { findSpelling } from "../platform/files/spelling.ts";
import { DEFAULT_GLOSSARY, STARTER_GLOSSARY } from "../project/paths/glossary.ts";
import type { Client } from "../agents/client.ts";
import { getValueAt, readLooseJson } from "../project/edit/json.ts";
import { copyFile, extendFile, restoreFile, type Installation } from "./installation.ts";

const PURPOSE = "points the agent to the glossary";
const POINTER_START = "Before you name things or write copy, read the glossary in `";
const POINTER_END = "`: guardlint blocks the terms that it bans.";

/** Codex reads only the first 32 KiB of its instructions, so in a long file the pointer goes first. */
const LONG_FILE_BYTES = 24_000;

function getCandidates({ survey, plan }: Installation, client: Client): string[] {
  const { files, setting } = client.instructions;
  const value = setting && getValueAt(readLooseJson(plan.read(client.settingsFile)), setting);
  const named = [value].flat().filter((name) => typeof name === "string");
  return (named.length > 0 ? named : files).map((name) => findSpelling(survey.repository.root, name));
}

function getInstructionFile(installation: Installation, client: Client): string | undefined {
  const candidates = getCandidates(installation, client);
  return (
    candidates.find((file) => installation.plan.read(file) !== undefined) ??
    client.instructions.create ??
    candidates[0]
  );
}

function addPointer(text: string, glossary: string): string {
  if (text.includes(glossary)) return text;
  const pointer = POINTER_START + glossary + POINTER_END;
  if (text === "") return `${pointer}\n`;
  if (Buffer.byteLength(text) > LONG_FILE_BYTES) return `${pointer}\n\n${text}`;
  return text.endsWith("\n") ? `${text}\n${pointer}\n` : `${text}\n\n${pointer}`;
}

function removePointer(text: string): string {
  const lines = text.split("\n");
  const index = lines.findIndex(
    (line) => line.startsWith(POINTER_START) && line.trimEnd().endsWith(POINTER_END),
  );
  if (index < 0) return text;
  if (lines[index - 1] === "") lines.splice(index - 1, 2);
  else lines.splice(index, index === 0 && lines[1] === "" ? 2 : 1);
  return lines.join("\n");
}

/** `glossary` is the one that the ESLint config names, if any. */
export function installGlossary(
  installation: Installation,
  clients: Client[],
  glossary = DEFAULT_GLOSSARY,
): void {
  copyFile(installation, glossary, "starter glossary", STARTER_GLOSSARY);
  for (const client of clients) {
    const file = getInstructionFile(installation, client);
    if (file === undefined) continue;
    extendFile(installation, file, PURPOSE, "", (text) => addPointer(text, glossary));
    const name = client.instructions.files.find(
      (each) => each !== file && each.toLowerCase() === file.toLowerCase(),
    );
    if (name)
      installation.plan.todos.push(
        `On Linux, ${client.title} reads ${file} only if you rename it to ${name}.`,
      );
  }
}

/** Leaves the pointers that the `remaining` clients read. */
export function uninstallPointers(installation: Installation, clients: Client[], remaining: Client[]): void {
  const { plan } = installation;
  const needed = remaining.map((client) => getInstructionFile(installation, client));
  for (const file of new Set(clients.flatMap((client) => getCandidates(installation, client)))) {
    if (!needed.includes(file) && plan.read(file)?.includes(POINTER_START)) {
      restoreFile(installation, file, PURPOSE, "", removePointer);
    }
  }
}
