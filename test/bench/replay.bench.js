import { createApp } from "./generated-app.js";
import { createRules } from "./team-rules.bench.js";

const CONFIG = 'import guardlint from "guardlint";\nexport default guardlint.configs.recommended;\n';
const [FILES, COMMITS, FILES_A_COMMIT] = [2000, 200, 5];

/** For `git fast-import`. Each commit adds a line to a few files, and every tenth breaks a rule. */
function createHistory(app) {
  const names = Object.keys(app).filter((name) => name.startsWith("src/feature"));
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  return Array.from({ length: COMMITS }, (_, commit) => {
    const edits = Array.from({ length: FILES_A_COMMIT }, (_, index) => {
      const name = names[commit * FILES_A_COMMIT + index];
      const line = commit % 10 === 0 && index === 0 ? "legacy0(1);" : `export const step = ${commit};`;
      return `M 100644 inline ${name}\n${data(`${app[name]}${line}\n`)}`;
    });
    const head = `commit refs/heads/main\ncommitter Bench <bench@example.com> now\n${data(`Step ${commit}`)}`;
    return head + (commit === 0 ? "from refs/heads/main^0\n" : "") + edits.join("");
  }).join("");
}

export default async function (bench) {
  const app = createApp(FILES);
  const cwd = bench.createProject({ ...app, ...createRules(30), "eslint.config.js": CONFIG });
  bench.command("git", ["fast-import", "--quiet", "--date-format=now"], { cwd, input: createHistory(app) })();
  bench.command("git", ["reset", "--quiet", "--hard"], { cwd })();

  const start = performance.now();
  const { stdout } = bench.guardlint(["replay", "--commits", String(COMMITS), "--json"], { cwd })();
  const seconds = Math.round((performance.now() - start) / 1000);
  const { commits, findings } = JSON.parse(stdout);
  if (findings.length !== COMMITS / 10) throw new Error(`Replay gave ${findings.length} findings.`);
  bench.record(`Seconds to replay ${commits} commits of ${FILES} files, with 30 team rules`, seconds, {
    limit: 60,
  });
}
