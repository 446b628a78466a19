// `deno compile`, with Deno itself standing in for the runtime that it would download. That shows which flags and
// modules a binary gets. The output is only Deno again, so it is read and thrown away, never run.
import assert from "node:assert/strict";
import { Machine, ROOT } from "../support/program.ts";

Deno.test("a binary gets the whole bundle, and every permission but ffi, with no prompts", async () => {
  using machine = new Machine();
  await machine.exec("cp", ["-R", `${ROOT}/dist`, machine.home]);
  const compile = ["run", "-A", "--no-config", `${ROOT}/scripts/compile.ts`];
  const env = { DENORT_BIN: Deno.execPath(), NO_COLOR: "1" };
  const { code, stderr } = await machine.exec(Deno.execPath(), compile, { env });
  assert.equal(code, 0, stderr);

  const bundle = [...Deno.readDirSync(`${ROOT}/dist`)].map(({ name }) => name).filter((name) =>
    name.endsWith(".js") && name !== "launch.js"
  );
  const embedded = [...stderr.matchAll(/── (\S+) \(/g)].map((match) => match[1]);
  assert.deepEqual(embedded.sort(), bundle.sort());

  const binary = Deno.readTextFileSync(`${machine.home}/dist/release/${Deno.build.target}/adhd-hub`);
  const permissions = JSON.parse(/"permissions":(\{"allow_env".*?\})/.exec(binary)![1]!);
  // An empty list allows the whole kind.
  const allowed = Object.keys(permissions).filter((name) => permissions[name]?.length === 0);
  assert.deepEqual(allowed.sort(), ["env", "net", "read", "run", "sys", "write"].map((kind) => `allow_${kind}`));
  assert.deepEqual([permissions.allow_ffi, permissions.prompt], [null, false]);
});

// `deno compile` passes over a lazy import that it cannot resolve, which would then fail in a user's hands.
for (const entry of ["main.js", "hook/hook.js"]) {
  Deno.test(`${entry} imports only its own chunks and Node's built-in modules, and all are there`, async () => {
    using machine = new Machine();
    const args = ["info", "--json", "--no-config", "--no-lock", "--no-npm", "--no-remote", `${ROOT}/dist/${entry}`];
    const modules: { specifier: string; local?: string; error?: string }[] =
      JSON.parse((await machine.exec(Deno.execPath(), args)).stdout).modules;
    assert.ok(modules.length > 1);
    const strays = modules.filter(({ specifier, local, error }) =>
      error || !(specifier.startsWith("node:") || local?.startsWith(`${ROOT}/dist/`))
    );
    assert.deepEqual(strays, []);
  });
}
