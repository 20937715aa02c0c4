import { PassThrough, Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { vi } from "vitest";
import { runProgram } from "../../cli/program.ts";

/** Like `project.guardlint`, but in this process, which has ESLint and TypeScript loaded already. Not for the hook. */
export async function runHere(project, args, { cwd = ".", input = "" } = {}) {
  const start = process.cwd();
  const [stdout, stderr] = [new PassThrough(), new PassThrough()];
  const streams = { stdin: Readable.from([Buffer.from(input)]), stdout, stderr };
  const spies = Object.entries(streams).map(([name, stream]) =>
    vi.spyOn(process, name, "get").mockReturnValue(stream),
  );
  try {
    process.chdir(project.path(cwd));
    await runProgram(args);
    return {
      status: process.exitCode ?? 0,
      stdout: await text(stdout.end()),
      stderr: await text(stderr.end()),
    };
  } finally {
    process.exitCode = undefined;
    process.chdir(start);
    for (const spy of spies) spy.mockRestore();
  }
}
