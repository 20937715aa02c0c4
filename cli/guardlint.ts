#!/usr/bin/env node
// The hook runs on every tool call, so it goes around the command-line parser.
if (process.argv[2] === "hook" && process.argv.length === 3) {
  void import("./hook.ts").then(({ runHook }) => runHook());
} else {
  void import("./program.ts").then(({ runProgram }) => runProgram(process.argv.slice(2)));
}
