// Installs from source and from the npm package. Each then holds the real Claude Code to its thread, once the source
// and every cache are gone and with no Node to start. The builds fetch their packages from the npm registry.
import assert from "node:assert/strict";
import { VERSION } from "../../lib/base/version.ts";
import { claude } from "../support/agents/claude.ts";
import { heldToItsThread, picksItUp } from "../support/agents/story.ts";
import { Machine } from "../support/program.ts";
import { snapshot, writeTree } from "../support/tree.ts";
import { workshop } from "../support/workshop.ts";

async function runsTheMainLoop(machine: Machine, bin: string) {
  const stubs = `${machine.home}/stubs`;
  for (const name of ["node", "deno"]) {
    writeTree(stubs, { [name]: `#!/bin/sh\ntouch "$0.ran"\nexit 1\n` });
    Deno.chmodSync(`${stubs}/${name}`, 0o755);
  }
  machine.env.PATH = `${stubs}:${bin}:/usr/bin:/bin`;
  delete machine.env.DENO_DIR;
  const cwd = await machine.repository();
  // The project's own settings for Node and Deno are none of the program's business.
  writeTree(cwd, { "package.json": '{"type":"commonjs"}', "deno.json": "{ broken" });
  const { code, stderr } = await machine.exec("adhd-hub", ["setup", ".", "--continuity-guard", "--agents", "claude"], {
    cwd,
  });
  assert.equal(code, 0, stderr);
  await heldToItsThread(claude, machine, { cwd });
  await picksItUp(claude, machine, { cwd });
  assert.deepEqual(Object.keys(snapshot(stubs)).sort(), ["deno", "node"]);
}

Deno.test("an install from a git URL outlives its source, and can be upgraded", async () => {
  using machine = new Machine();
  const prefix = `${machine.home}/my tools`;
  {
    using shop = await workshop();
    const install = () => shop.run("sh", "scripts/install.sh", "--from", `file://${shop.source}`, "--prefix", prefix);
    await install();
    writeTree(shop.source, { "lib/base/version.ts": 'export const VERSION = "99.0.0";\n' });
    await machine.git(shop.source, "commit", "-qam", "Upgrade");
    await install();
  }
  assert.equal((await machine.exec(`${prefix}/bin/adhd-hub`, ["--version"])).stdout, "adhd-hub 99.0.0\n");
  assert.equal(
    (await machine.exec("find", [prefix, "-type", "l", "-printf", "%l"])).stdout,
    "../lib/adhd-hub/adhd-hub",
  );
  await runsTheMainLoop(machine, `${prefix}/bin`);
});

Deno.test("the npm package outlives its source, installed globally or in a project", async () => {
  using global = new Machine(), local = new Machine();
  {
    using shop = await workshop();
    await shop.run(Deno.execPath(), "task", "package");
    const tarball = `${shop.source}/dist/adhd-hub-${VERSION}.tgz`;
    await shop.run("npm", "install", "--global", "--ignore-scripts", "--prefix", `${global.home}/npm`, tarball);
    await shop.run("npm", "install", "--prefix", `${local.home}/tools`, tarball);
  }
  await runsTheMainLoop(global, `${global.home}/npm/bin`);
  await runsTheMainLoop(local, `${local.home}/tools/node_modules/.bin`);

  Deno.removeSync(`${local.home}/tools/node_modules/@deno`, { recursive: true });
  const { code, stderr } = await local.exec("adhd-hub", ["now"]);
  assert.equal(code, 1);
  assert.match(stderr, /npm installed no Deno for this system/);
});
