// As a development dependency, better-sqlite3 would be compiled by everyone who installs guardlint from its git URL.
// So it is installed here, unsaved, in the version that `guardlint docs` recommends for this Node.
import { execSync, spawnSync } from "node:child_process";

const version = process.versions.node.startsWith("20.") ? "12.9.0" : "13.2.0";
const { status } = spawnSync(process.execPath, ["-e", 'new (require("better-sqlite3"))(":memory:")']);
if (status !== 0)
  execSync(`npm install --no-save --save-dev --no-audit --no-fund better-sqlite3@${version}`, {
    stdio: "inherit",
  });
