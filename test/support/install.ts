import fs from "node:fs";
import path from "node:path";
import { FILES } from "../../configs/files.ts";
import { runInit } from "../../src/setup/init.ts";
import { runUninstall } from "../../src/setup/uninstall.ts";
import { createProject, TOOLS } from "./project.ts";

export const HEX = 'export const badge = { color: "#ff0000" };\n';
export const CLEAN = "export const badge = { padding: 4 };\n";
export const ALL_AGENTS = ["claude", "codex", "gemini", "cursor"];
export const NO_WORKER = { GUARDLINT_NO_WORKER: "1" };

/** `guardlint init`, in this process. */
export function init(project, { cwd = ".", ...options } = {}) {
  const defaults = {
    agents: [],
    workflow: false,
    dryRun: false,
    localeGlobs: FILES.locale,
    onProgress: () => {},
  };
  return runInit(project.path(cwd), { ...defaults, ...options });
}

export function uninstall(project, options = {}) {
  return runUninstall(project.root, { agents: [], workflow: false, dryRun: false, ...options });
}

/** A project where `init` finds no ESLint to try, which saves a second. guardlint's own hooks still lint. */
export function createQuickProject(files, options) {
  const project = createProject(files, options);
  project.write({ "node_modules/eslint": null });
  return project;
}

/** Makes one of the real tools look installed. */
export function linkTool(project, name) {
  project.link(name, path.join(TOOLS, name));
}

/** The text of every file outside `node_modules`, and git's pre-push hook. */
export function readAllFiles(project) {
  const listed = project.git("ls-files", "-z", "--cached", "--others", "--exclude=node_modules").split("\0");
  const files = [...listed, ".git/hooks/pre-push"].filter(
    (file) => file && fs.existsSync(project.path(file)),
  );
  return Object.fromEntries(files.map((file) => [file, project.read(file)]));
}
