import { expect, it } from "vitest";
import { addRemote } from "../../support/history.ts";
import { createQuickProject, HEX, init, linkTool, uninstall } from "../../support/install.ts";

it.each(["echo theirs\r\n", "#!/bin/sh\r\necho theirs\r\n"])("keeps the hook %j running", async (hook) => {
  const project = createQuickProject({ ".husky/pre-push": hook });
  addRemote(project);
  linkTool(project, "husky");
  await init(project);
  expect(project.read(".husky/pre-push").startsWith("#!")).toBe(hook.startsWith("#!"));
  project.commit();
  expect(project.run("git", ["push"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("theirs"),
  });
  project.commit({ "badge.ts": HEX });
  expect(project.run("git", ["push"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("no-hex-color"),
  });

  await uninstall(project);
  expect(project.read(".husky/pre-push")).toBe(hook);
});
