import { beforeEach, expect, it } from "vitest";
import { allowed, blocked, CLEAN, HEX, startAgent } from "../../../support/edits.ts";
import { createProject, RECOMMENDED_CONFIG } from "../../../support/project.ts";

const project = createProject({ "eslint.config.js": RECOMMENDED_CONFIG, "src/legacy.ts": HEX + CLEAN });
const agent = startAgent(project);

beforeEach(() => {
  project.git("reset", "-q", "--hard");
  project.git("clean", "-qfd");
  project.write({ ".git/guardlint": null });
});

it.each(["src/legacy.ts", "src/new.ts"])("lets a line that one call cut be pasted into %s, once", (file) => {
  agent.write("src/legacy.ts", CLEAN);
  expect(agent.write(file, CLEAN + HEX)).toMatchObject(allowed);
  expect(agent.write("src/copy.ts", HEX)).toMatchObject(blocked("src/copy.ts:1"));
  expect(agent.stop()).toMatchObject(allowed);
});

it("lets a file be removed, and then written elsewhere", () => {
  agent.shell("rm src/legacy.ts");
  expect(agent.write("src/new.ts", HEX + CLEAN)).toMatchObject(allowed);
});

it("takes neither another line with that colour nor a later turn's paste for a move", () => {
  agent.write("src/legacy.ts", CLEAN);
  expect(agent.write("src/new.ts", HEX.replace("danger", "alert"))).toMatchObject(blocked("src/new.ts:1"));
  agent.stop();
  expect(agent.write("src/new.ts", HEX)).toMatchObject(blocked("src/new.ts:1"));
});
