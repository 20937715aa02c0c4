import fs from "node:fs";
import { expect, it } from "vitest";
import { BIN, createProject } from "../support/project.ts";

it.skipIf(process.platform === "win32")("leaves a file whole when only part of its new text fits", () => {
  const rules = "One of our own rules.\n".repeat(1000);
  const project = createProject({ "AGENTS.md": rules });
  project.guardlint(["memory", "init"]);
  const limited = ["-c", 'ulimit -f 8 && exec "$@"', "sh", process.execPath, BIN, "memory", "sync"];
  expect(project.run("sh", limited).status).not.toBe(0);
  expect(project.read("AGENTS.md")).toBe(rules);
  expect(fs.readdirSync(project.root).filter((name) => name.startsWith("AGENTS"))).toEqual(["AGENTS.md"]);
});
