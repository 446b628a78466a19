// The commands of docs/remote-access.md, on a Hub that has only the systemd unit's environment.
import assert from "node:assert/strict";
import { listBackups } from "../../lib/hub/backups.ts";
import { eventually } from "../support/eventually.ts";
import { assertKept } from "../support/faults.ts";
import { Machine, ROOT } from "../support/program.ts";
import { restartableHub } from "../support/restartable_hub.ts";

const GUIDE = Deno.readTextFileSync(`${ROOT}/docs/remote-access.md`);
const UNIT = Deno.readTextFileSync(`${ROOT}/scripts/adhd-hub.service`);

Deno.test("the guide connects a laptop to the unit's Hub, and restores a backup after a crash", async () => {
  using host = new Machine(), laptop = new Machine();
  const settings = /^Environment=(.*)/m.exec(UNIT)![1]!.replaceAll("%S", `${host.home}/lib`)
    .replaceAll("%C", `${host.home}/cache`).split(" ").map((pair) => pair.split("="));
  const env = { ...Object.fromEntries(settings), HOME: "", ADHD_HUB_AUTH_TOKEN: "" };
  const state = `${host.home}/lib/adhd-hub`;
  await using hub = await restartableHub(host, { env, cwd: "/" });

  /** Runs the first commands under a heading. The test itself stops and starts the Hub. */
  async function follow(heading: string, env = {}) {
    const commands = RegExp(`## ${heading}\n.*?\`\`\`sh\n(.*?)\`\`\``, "s").exec(GUIDE)![1]!
      .replaceAll("/var/lib/adhd-hub", state).replaceAll(":8787", `:${hub.port}`).replace(
        /^sudo |^systemctl .*/gm,
        "",
      );
    const { code, stdout, stderr } = await host.exec("sh", ["-ec", commands], { env });
    assert.equal(code, 0, stderr);
    return stdout;
  }

  const token = (await follow("Connect each machine")).trim().split("\n").at(-1);
  assert.equal((await laptop.json(["connect", hub.url], { stdin: token })).role, "agent");
  const { thread_id } = await laptop.json(["add", "Fix login redirect", "--note", "Backed up"]);

  // A Hub that finds no backup of today takes one as it starts.
  await hub.stop();
  Deno.removeSync(`${state}/backups`, { recursive: true });
  await hub.restart();
  await eventually(() => listBackups(state).length > 0);
  await laptop.json(["save", thread_id, "After the backup"]);
  await hub.stop("SIGKILL");
  assert.equal((await laptop.json(["save", thread_id, "During the outage"])).queued, true);

  await follow("Restore a backup", { BACKUP: listBackups(state)[0] });
  await hub.restart();
  const { stdout } = await laptop.run(["show", thread_id]);
  assert.match(stdout, /During the outage/);
  assert.doesNotMatch(stdout, /After the backup/);
  await hub.stop();
  assertKept(state, ["Backed up", "During the outage"]);
  const replaced = [...Deno.readDirSync(state)].find(({ name }) => name.startsWith("replaced."))!;
  assertKept(`${state}/${replaced.name}`, ["Backed up", "After the backup"]);
});
