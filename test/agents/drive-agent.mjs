#!/usr/bin/env node
// Drives a real coding client, headless, against a scripted model on 127.0.0.1. Linux only.
//
//   DRIVE_CLIENTS=<dir> node drive-agent.mjs <client> <projectDir> <script.json>
//
// <client> is claude, codex, gemini, copilot, opencode or opencode2 (its second major version).
// <dir> holds the node_modules with the clients: this folder, once `npm run test:agents` has installed them.
// Hooks come from the project's own config files; the driver installs none.
// script.json is a list of calls, or { calls, args?, env?, home?, model?, cwd?, trust?, timeoutS? }:
//   call   { "tool": "<the client's tool name>", "input": {...} }; "$PROJECT" becomes projectDir.
//          Codex: a string input is a free-form call (apply_patch); "namespace" is passed through.
//          A nested list is several calls in one model turn. { "say": "..." } ends a (sub)agent's turn.
//   args   extra client arguments          home   { "path under HOME": "text" }, written last
//   cwd    start in this sub-directory     trust  false leaves the project and its hooks untrusted
// Prints { exit, stdout, stderr, steps: [{ tool, input, result }] }; result is what the model was told.
// DRIVE_REQUESTS=<file> also saves every model request, one JSON per line.
// Each run has its own network (loopback only), PID and mount namespaces, an empty environment,
// a throwaway HOME and a dummy key. Files are NOT sandboxed: scripted commands really run.
import { spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { CLIENTS } from "./mock-models.mjs";

// Re-runs this file inside fresh namespaces. When it exits, the kernel ends whatever the client left behind.
function outside([name, project, script]) {
  if (!CLIENTS[name] || !script || !process.env.DRIVE_CLIENTS) {
    console.error("usage: DRIVE_CLIENTS=<dir> drive-agent.mjs <client> <projectDir> <script.json>");
    return 64;
  }
  const job = {
    name,
    project: fs.realpathSync(project),
    script: path.resolve(script),
    modules: path.resolve(process.env.DRIVE_CLIENTS, "node_modules"),
    log: process.env.DRIVE_REQUESTS && path.resolve(process.env.DRIVE_REQUESTS),
    scratch: fs.mkdtempSync(path.join(os.tmpdir(), "drive-")),
  };
  const setup = 'ip link set lo up; "$@"';
  const run = spawnSync(
    "env",
    [
      "-i",
      `PATH=${path.dirname(process.execPath)}:/usr/sbin:/usr/bin:/sbin:/bin`,
      "unshare",
      ...(process.getuid() ? ["--map-root-user"] : []),
      "--net",
      "--pid",
      "--mount-proc",
      "--kill-child",
      "sh",
      "-ec",
      setup,
      "sh",
      process.execPath,
      fileURLToPath(import.meta.url),
      "--inside",
      JSON.stringify(job),
    ],
    { stdio: "inherit" },
  );
  fs.rmSync(job.scratch, { recursive: true, force: true });
  return run.status ?? 1;
}

async function inside({ name, project, script, modules, log, scratch }) {
  if (Object.keys(os.networkInterfaces()).join() !== "lo")
    throw new Error("refusing to run: the network is not loopback-only");
  const client = CLIENTS[name];
  const parsed = JSON.parse(
    fs.readFileSync(script, "utf8").replaceAll("$PROJECT", () => JSON.stringify(project).slice(1, -1)),
  );
  const {
    calls,
    args = [],
    env = {},
    home = {},
    model,
    cwd = ".",
    trust = true,
    timeoutS = 120,
  } = Array.isArray(parsed) ? { calls: parsed } : parsed;
  const steps = [];
  let requests = 0;
  if (log) fs.writeFileSync(log, "");

  const server = http.createServer(async (req, res) => {
    const chunks = [];
    for await (const chunk of req) chunks.push(chunk);
    if (req.method !== "POST") return res.writeHead(404).end();
    const body = JSON.parse(Buffer.concat(chunks).toString() || "{}");
    if (log) fs.appendFileSync(log, `${JSON.stringify({ url: req.url, body })}\n`);
    for (const [id, result] of client.results(body)) {
      const step = steps.find((s) => id?.endsWith(s.id));
      if (step) step.result ??= result;
    }
    const isTurn = client.isTurn(req.url, body);
    const turn = [(isTurn && calls.shift()) || { say: isTurn ? "done" : "{}" }].flat();
    const made = turn.filter((c) => c.tool).map((c, i) => ({ id: `call_${steps.length + i + 1}`, ...c }));
    steps.push(...made);
    const text = client.reply(made, turn[0].say, body, ++requests, req.url);
    res
      .writeHead(200, { "content-type": text.startsWith("{") ? "application/json" : "text/event-stream" })
      .end(text);
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));

  const launch = client.launch({
    modules,
    url: `http://127.0.0.1:${server.address().port}`,
    model,
    project,
    trust,
  });
  const [HOME, TMPDIR] = ["home", "tmp"].map((d) => path.join(scratch, d));
  for (const dir of [HOME, TMPDIR]) fs.mkdirSync(dir);
  for (const [file, text] of Object.entries({ ...launch.files, ...home })) {
    fs.mkdirSync(path.dirname(path.join(HOME, file)), { recursive: true });
    fs.writeFileSync(path.join(HOME, file), text);
  }
  const child = spawn(launch.argv[0], [...launch.argv.slice(1), ...args], {
    cwd: path.join(project, cwd),
    stdio: ["ignore", "pipe", "pipe"],
    env: {
      PATH: process.env.PATH,
      HOME,
      TMPDIR,
      SHELL: "/bin/bash",
      LANG: "C.UTF-8",
      NO_COLOR: "1",
      ...launch.env,
      ...env,
    },
  });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"])
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  const exit = await new Promise((done, fail) => {
    child.on("error", fail).on("close", (code, signal) => done(code ?? signal));
    setTimeout(done, timeoutS * 1000, "timeout");
  });
  await new Promise((flushed) =>
    process.stdout.write(`${JSON.stringify({ exit, ...output, steps }, null, 2)}\n`, flushed),
  );
  return exit === 0 && calls.length === 0 ? 0 : 1;
}

process.exit(
  process.argv[2] === "--inside" ? await inside(JSON.parse(process.argv[3])) : outside(process.argv.slice(2)),
);
