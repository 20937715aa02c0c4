import type { Subagent } from "./client.ts";

/** Markdown with only the front matter that every client knows. Tool names differ, so the tools are inherited. */
export function toPortableMarkdown({ name, description, prompt }: Subagent): string {
  return `---\nname: ${name}\ndescription: ${JSON.stringify(description)}\n---\n\n${prompt}\n`;
}
