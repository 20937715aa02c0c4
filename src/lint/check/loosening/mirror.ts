import { copyFileSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { listSpecifiers } from "../../../analysis/harness/imports.ts";
import type { Layout } from "../../../analysis/harness/layout.ts";
import { listConfigModules } from "../../../analysis/harness/parts.ts";
import { getAncestors, isInside } from "../../../platform/files/paths.ts";
import { getStats, listFolder } from "../../../platform/files/read.ts";

const MAX_COPIED_BYTES = 2 ** 20;
const NEVER_MIRRORED = /^\.(?:git$|env)/;

/**
 * Node loads configs only from a disk. This lays the project out in `target` with its ESLint configs and their
 * modules as `layout` has them, and with the rest as it is in the working tree.
 */
export function mirrorConfigs(layout: Layout, configs: readonly string[], target: string): void {
  const { root } = layout;
  const toTarget = (file: string) => path.join(target, path.relative(root, file));
  const files = new Set(
    configs
      .flatMap((config) => [config, ...listConfigModules(config, layout)])
      .filter((file) => isInside(root, file)),
  );
  // A workspace is imported through a link, which would lead back to the working tree.
  const links = new Map<string, string>();
  for (const file of files) {
    for (const specifier of listSpecifiers(layout.read(file) ?? "")) {
      const name = /^(?:@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? "";
      const workspace = layout.findPackage(name);
      if (workspace !== undefined) links.set(path.join(path.dirname(file), "node_modules", name), workspace);
    }
  }

  const replaced = new Set([...files, ...links.keys()]);
  const above = [...replaced].flatMap((file) => [...getAncestors(path.dirname(file))]);
  const folders = new Set([root, ...above.filter((folder) => isInside(root, folder))]);
  for (const folder of folders) {
    mkdirSync(toTarget(folder), { recursive: true });
    for (const name of listFolder(folder).filter((each) => !NEVER_MIRRORED.test(each))) {
      const file = path.join(folder, name);
      const stats = replaced.has(file) || folders.has(file) ? undefined : getStats(file);
      if (stats?.isDirectory()) symlinkSync(file, toTarget(file), "junction");
      else if (stats?.isFile() && stats.size <= MAX_COPIED_BYTES) copyFileSync(file, toTarget(file));
    }
  }
  for (const file of files) if (layout.isFile(file)) writeFileSync(toTarget(file), layout.read(file) ?? "");
  for (const [link, workspace] of links) symlinkSync(toTarget(workspace), toTarget(link), "junction");
}
