import fs from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { PACKAGE_ROOT } from "./support/project.ts";

/** For each folder, the folders beside it that something in it imports from. */
function readFolderImports() {
  const imports = new Map();
  const files = fs.readdirSync(path.join(PACKAGE_ROOT, "src"), { recursive: true });
  for (const file of files.filter((name) => name.endsWith(".ts"))) {
    const text = fs.readFileSync(path.join(PACKAGE_ROOT, "src", file), "utf8");
    for (const [, specifier] of text.matchAll(/(?:from |import\()"(\.[^"]+\.ts)"/g)) {
      const [from, to] = [file, path.join(file, "..", specifier)].map((each) =>
        path.dirname(each).split(path.sep),
      );
      const fork = from.findIndex((name, index) => name !== to[index]);
      if (fork === -1 || fork === to.length) continue;
      const [source, target] = [from, to].map((names) => names.slice(0, fork + 1).join("/"));
      imports.set(source, (imports.get(source) ?? new Set()).add(target));
    }
  }
  return imports;
}

// ESLint holds the layers' order, and files to no cycle. This is the same for the folders inside a layer.
it("no folders import each other in a circle", () => {
  const imports = readFolderImports();
  expect(imports.get("analysis/invariants")).toContain("analysis/history");
  const circular = [...imports.keys()].filter((folder) => {
    const reached = new Set(imports.get(folder));
    for (const each of reached) for (const next of imports.get(each) ?? []) reached.add(next);
    return reached.has(folder);
  });
  expect(circular).toEqual([]);
});
