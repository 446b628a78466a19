// `open` and `serve --demo`. The only browser here is a script that notes the link it was given.
import assert from "node:assert/strict";
import { readText } from "../../lib/base/files.ts";
import { eventually } from "../support/eventually.ts";
import { BIN, Machine } from "../support/program.ts";

/** Presses the button of a sign-in link, and gives the text of Now; undefined if the link is refused. */
async function follow(link: string) {
  const { origin, searchParams: body } = new URL(link);
  const reply = await fetch(`${origin}/ui/sign-in`, { method: "POST", body, headers: { origin }, redirect: "manual" });
  await reply.text();
  const cookie = reply.headers.get("set-cookie")?.split(";")[0];
  return cookie && (await fetch(origin, { headers: { cookie } })).text();
}

Deno.test("open finds the local server on any port, and hands a one-time link to the browser", async () => {
  using machine = new Machine();
  await machine.json(["add", "Water the plants"]);
  await using hub = await machine.serve();
  const BROWSER = `${machine.home}/browser`;
  Deno.writeTextFileSync(BROWSER, '#!/bin/sh\necho "$1" > "$HOME/opened"\n', { mode: 0o755 });
  const { stdout } = await machine.run(["open"], { env: { BROWSER } });
  assert.ok(stdout.startsWith(`${hub.url}/ui/sign-in?code=`));
  await eventually(() => readText(`${machine.home}/opened`) === stdout);
  assert.match((await follow(stdout))!, /Water the plants/);
  assert.equal(await follow(stdout), undefined);
  assert.doesNotMatch(hub.log(), /code=/);
});

Deno.test("open asks a remote Hub for the link, and says so when it is down", async () => {
  using host = new Machine();
  using laptop = new Machine();
  await using hub = await host.serve();
  assert.match((await follow((await laptop.json(["open"], { env: hub.clientEnv })).url))!, /Nothing is waiting/);

  const { token } = await hub.call("create_token", { name: "laptop" });
  const asAgent = await laptop.run(["open"], { env: { ...hub.clientEnv, ADHD_HUB_AUTH_TOKEN: token } });
  assert.equal(asAgent.stdout, `${hub.url}/ui/sign-in\n`);
  assert.match(asAgent.stderr, /agent token/);
  assert.equal(await follow(`${hub.url}/?token=${token}`), undefined);

  await hub.stop();
  assert.partialDeepStrictEqual(await laptop.run(["open"], { env: hub.clientEnv }), { code: 1, stdout: "" });
});

Deno.test("with no server, open serves, even after a crash and beside a demo on the usual port", async () => {
  using machine = new Machine();
  await machine.json(["add", "Water the plants"]);
  const crashed = await machine.serve();
  await crashed.stop("SIGKILL");
  await using demo = await machine.serve({ port: crashed.port, args: ["--demo"] });
  const child = machine.command(BIN, ["open"], { env: { ADHD_HUB_PORT: String(demo.port) } }).spawn();
  await child.stdin.close();
  const output = child.stdout.pipeThrough(new TextDecoderStream()).getReader();
  try {
    assert.match((await follow((await output.read()).value!))!, /Water the plants/);
  } finally {
    child.kill("SIGTERM");
    await Promise.all([output.cancel(), new Response(child.stderr).text()]);
  }
  assert.equal((await child.status).code, 0);
});

Deno.test("the demo makes no data folder, and takes neither the owner's token nor the forge settings", async () => {
  using machine = new Machine();
  await using hub = await machine.serve({ args: ["--demo"], env: { ADHD_HUB_FORGE_REPO: "not a repository" } });
  await eventually(() => /code=\w+\s/.test(hub.log()));
  assert.match((await follow(/\S+code=\w+/.exec(hub.log())![0]))!, /Keep the cart/);
  await assert.rejects(hub.call("get_now"), /unauthorized/);
  await hub.stop();
  assert.deepEqual([...Deno.readDirSync(machine.home)], []);
});
