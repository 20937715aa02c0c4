import fs from "node:fs";
import { afterAll, expect, test, vi } from "vitest";
import { CLIENTS } from "../../../../src/agents/clients/index.ts";
import { secretFileGuard } from "../../../../src/hook/guards/secret-file.ts";
import { createTemporaryFolder, openProject } from "../../../support/project.ts";
import { createHook } from "../support.ts";
import { lines } from "./guarded-project.ts";

const pem = (label) => `-----BEGIN ${label}-----\nbWFkZSB1cA==\n-----END ${label}-----\n`;
const ENV = "PORT=3000\nAPI_KEY=made-up\n";

const hook = createHook([secretFileGuard], {
  ".gitignore": "node_modules\n.env\n.env.local\n*.key\ndist\n",
  ".env.development": ENV,
  "test/server.pem": pem("PRIVATE KEY"),
  "src/env.ts": "export const key = process.env.API_KEY;\n",
});
hook.write({
  ".env": ENV,
  ".env.local.example": ENV,
  "example.env": ENV,
  "apps/web/.env.local": ENV,
  "py/.env/bin/python": "",
  "certs/tls.key": pem("EC PRIVATE KEY"),
  "certs/both.pem": pem("CERTIFICATE") + pem("PRIVATE KEY"),
  "certs/chain.pem": pem("CERTIFICATE"),
  "service-account.json": { project_id: "app", private_key: "made-up" },
  "locales/credentials.json": { password: "Password" },
  ".npmrc": "//registry.example.com/:_authToken=${NPM_TOKEN}\nalways-auth=true\n",
  ".envrc": "use flake\n",
  "dist/a.js": "a\n",
});
fs.symlinkSync(".env", hook.path("settings"));

const home = openProject(createTemporaryFolder());
home.write({
  ".ssh/work": pem("OPENSSH PRIVATE KEY"),
  ".ssh/id_ed25519.pub": "ssh-ed25519 AAAA\n",
  ".ssh/config": "Host example\n",
  ".aws/credentials": "[default]\naws_secret_access_key = made-up\n",
  ".npmrc": "//registry.example.com/:_authToken=made-up\n",
});
vi.stubEnv("HOME", home.root);
afterAll(() => vi.unstubAllEnvs());

const run = (command) => hook.send("codex", "before-tool", { tool_input: { command } });

test.each(
  lines(String.raw`
    cat .env
    git diff --no-index .env.development .env
    cat .env* 2>/dev/null | sort | head -5
    cd apps/web && tail -n 2 .env.local >&2
    grep API_KEY .env | cut -d= -f2
    grep -o 'API_KEY=.*' .env
    sed -n 1,5p .env
    sed 's/API_KEY=.*/hidden/' .env
    awk -F= '{ print $2 }' .env
    base64 -w 0 certs/tls.key
    cut -d= -f1 certs/tls.key
    tr a b < .env
    echo "$(< .env)"
    diff <(sort .env) <(sort .env.development)
    bash -c 'cat certs/*.pem'
    cat settings
    cp .env /tmp/copy && cat /tmp/copy
    find . -name '.env*' -exec cat {} +
    find apps -name .env.local | xargs cat
    grep -rn API_KEY .
    grep -ri 'none\|api_key' apps
    rg -uu API_KEY
    rg PORT -g '.env*'
    jq . service-account.json
    node -e 'console.log(require("fs").readFileSync(".env", "utf8"))'
    node -p 'fs.readFileSync(".env").toString()'
    python3 -c 'print(open(".env").read())'
    python3 -c 'with open(".env") as f: print(f.read())'
    pwsh -Command 'Get-Content .env -Raw'
    cat ~/.ssh/work
    cat $HOME/.aws/credentials
    grep registry ~/.npmrc
    git add -f .env
    git -C apps add --force .
    git add -Af
    git add -f '*.key'
    git update-index --add .env
    echo A=1 > .env.local && git add -f .env.local
  `),
)("blocks %s", async (command) => {
  const { exitCode, stderr } = await run(command);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("(secret-file)")]);
  expect(stderr).not.toContain("made-up");
});

test.each(
  lines(String.raw`
    cat .env.local.example example.env .env.development src/env.ts .env.absent py/.env
    cat certs/chain.pem test/server.pem .npmrc .envrc locales/credentials.json
    cat ~/.ssh/config ~/.ssh/id_ed25519.pub
    cp .env.local.example .env.local && echo A=1 >> .env.local && cat .env.local
    echo A=1 > .env.local && cat .env.local
    cp .env ../other/.env
    source .env && set -a && . ./.env
    node --env-file=.env app.js
    dotenv -e .env -- npm start
    docker run --env-file .env app
    ssh -i ~/.ssh/work example
    echo A=1 >> .env
    sed -i s/3000/4000/ .env
    test -f .env && ls -la .env && wc -l .env && cmp .env example.env
    grep -q API_KEY .env || grep -c API_KEY .env
    grep API_KEY .env > /dev/null 2>&1
    cat .env | grep -q API_KEY
    grep -o '^[A-Z0-9_]*=' .env
    grep -v '^#' .env | cut -d = -f 1 | sort
    sed -E 's/=.+/=***/' .env
    awk -F= '{ print $1, length($2) }' .env
    diff <(cut -d= -f1 .env) <(cut -d= -f1 example.env)
    export $(grep -v '^#' .env | xargs) && npm start
    KEY=$(grep API_KEY .env | cut -d= -f2) npm start
    while read -r line; do export "$line"; done < .env
    echo "$(cat .env)" > .env.backup
    gh secret set KEY < certs/tls.key
    base64 certs/tls.key | gh secret set KEY
    jq -r .project_id service-account.json
    node -e 'const env = parse(fs.readFileSync(".env")); console.log(env.length)'
    grep -rn PORT .
    grep -rn API_KEY src
    grep -rl API_KEY .
    grep -rn API_KEY . --include='*.ts'
    grep -rn API_KEY . --exclude='.env*' --exclude=example.env
    rg API_KEY
    grep .env .gitignore
    git add -A
    git add -f dist .env.development certs/chain.pem
    git add -nf .env
  `),
)("passes %s", async (command) => {
  expect(await run(command)).toEqual({ exitCode: 0 });
});

test.each([
  ["claude", "Read", { file_path: hook.path(".env") }],
  ["claude", "Grep", { pattern: "KEY", path: ".env", output_mode: "content" }],
  ["claude", "Grep", { pattern: "KEY", glob: "**/.env*", output_mode: "content" }],
  ["claude", "mcp__files__read_text_file", { path: ".env" }],
  ["gemini", "read_file", { file_path: ".env" }],
  ["gemini", "read_many_files", { include: ["src/env.ts", ".env"] }],
  ["gemini", "grep_search", { pattern: "KEY", include_pattern: ".env" }],
  ["cursor", "Read", { file_path: home.path(".aws/credentials") }],
  ["cursor", "Grep", { pattern: "KEY", path: ".env" }],
])("%s delivers %s, and %j is blocked", async (client, tool_name, tool_input) => {
  expect(tool_name).toMatch(
    new RegExp(CLIENTS.find(({ id }) => id === client).events["before-tool"].matcher),
  );
  expect(await hook.send(client, "before-tool", { tool_name, tool_input })).toMatchObject({ exitCode: 2 });
});

test.each([
  { pattern: "KEY", path: ".env", output_mode: "count" },
  { pattern: "KEY", glob: "*.ts", output_mode: "content" },
  { pattern: "KEY", path: ".", output_mode: "content" },
])("a search that shows no secret passes: %j", async (tool_input) => {
  expect(await hook.send("claude", "before-tool", { tool_name: "Grep", tool_input })).toEqual({
    exitCode: 0,
  });
});
