#!/usr/bin/env node
import { join } from "node:path";
import { requireCached } from "./code-cache.ts";

// The hook runs on every tool call, so it has a bundle of its own and goes around the command-line parser.
if (process.argv[2] === "hook" && process.argv.length === 3) {
  try {
    void (requireCached(join(__dirname, "../hook/hook.cjs")) as typeof import("./hook.ts")).runHook();
  } catch (error) {
    // A damaged install blocks no work, and cannot log.
    console.error(`guardlint could not start, so its guards are off. Reinstall it. ${String(error)}`);
  }
} else {
  const { runProgram } = module.require("./program.cjs") as typeof import("./program.ts");
  void runProgram(process.argv.slice(2));
}
