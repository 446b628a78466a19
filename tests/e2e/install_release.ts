// install.sh against a release that release.sh assembled, served on loopback. A script stands in for each binary.
import assert from "node:assert/strict";
import { serveOnLoopback } from "../support/loopback.ts";
import { Machine, ROOT } from "../support/program.ts";
import { snapshot, writeTree } from "../support/tree.ts";

const SYSTEMS = {
  "x86_64-unknown-linux-gnu": ["Linux", "x86_64"],
  "aarch64-unknown-linux-gnu": ["Linux", "aarch64"],
  "x86_64-apple-darwin": ["Darwin", "x86_64"],
  "aarch64-apple-darwin": ["Darwin", "arm64"],
};
const ARCHIVE = `adhd-hub-${Deno.build.target}.tar.gz`;

/** A machine, and a server with a release whose binaries print their version and target. */
async function withRelease() {
  const machine = new Machine();
  machine.env.PATH = `${machine.home}/.local/bin:/usr/bin:/bin`;
  const out = `${machine.home}/out`;
  const server = serveOnLoopback((request) =>
    Deno.readFile(out + new URL(request.url).pathname)
      .then((bytes) => new Response(bytes), () => new Response(null, { status: 404 }))
  );
  const url = server.url;
  async function publish(command: string) {
    for (const target of Object.keys(SYSTEMS)) {
      writeTree(machine.home, { [`binaries/${target}/adhd-hub`]: `#!/bin/sh\n${command} ${target}\n` });
    }
    writeTree(machine.home, { "binaries/x86_64-pc-windows-msvc/adhd-hub.exe": "MZ" });
    const { code, stderr } = await machine.exec("sh", [`${ROOT}/scripts/release.sh`, "binaries", "out", url]);
    assert.equal(code, 0, stderr);
  }
  await publish("echo adhd-hub 1.0.0");
  return {
    machine,
    out,
    publish,
    /** Pipes the published script to a shell, as the manual says to. */
    install: (...args: string[]) =>
      machine.exec("sh", ["-c", `curl -fsSL ${url}/install.sh | sh -s -- "$@"`, "sh", ...args]),
    installed: async (prefix = ".local") => (await machine.exec(`${machine.home}/${prefix}/bin/adhd-hub`, [])).stdout,
    async [Symbol.asyncDispose]() {
      await server[Symbol.asyncDispose]();
      machine[Symbol.dispose]();
    },
  };
}

Deno.test("a release holds an archive for each target of the workflow, and sums of everything", async () => {
  await using release = await withRelease();
  const workflow = Deno.readTextFileSync(`${ROOT}/.github/workflows/release.yml`);
  const archives = [...workflow.matchAll(/target: ([\w-]+)/g)]
    .map(([, target]) => `adhd-hub-${target}.${target!.includes("windows") ? "zip" : "tar.gz"}`);
  const { stdout } = await release.machine.exec("sha256sum", ["--check", "SHA256SUMS"], { cwd: release.out });
  const expected = [...archives, "adhd-hub.service", "install.sh"].map((name) => `${name}: OK`);
  assert.deepEqual(stdout.trim().split("\n").sort(), expected.sort());
});

Deno.test("the published script knows its release, installs under ~/.local, and upgrades", async () => {
  await using release = await withRelease();
  const { code, stdout, stderr } = await release.install();
  assert.deepEqual([code, stderr], [0, ""]);
  assert.match(stdout, /^Installed adhd-hub 1\.0\.0 .* as .*\/\.local\/bin\/adhd-hub\n$/);
  await release.publish("echo adhd-hub 1.1.0");
  await release.install();
  assert.equal(await release.installed(), `adhd-hub 1.1.0 ${Deno.build.target}\n`);
  assert.deepEqual(Object.keys(snapshot(`${release.machine.home}/.local`)), ["bin", "bin/adhd-hub"]);
});

Deno.test("--prefix takes a folder as people type it, and says when that is not on PATH", async () => {
  await using release = await withRelease();
  for (const [folder, ...args] of [["my tools", "--prefix", "my tools/"], ["opt", "--prefix=~/opt"]]) {
    assert.match((await release.install(...args)).stderr, RegExp(`PATH. Put /.*/${folder}/bin first`));
    assert.match(await release.installed(folder), /1\.0\.0/);
  }
});

Deno.test("each system gets its own archive, by what uname says", async () => {
  await using release = await withRelease();
  const uname = `${release.machine.home}/.local/bin/uname`;
  const pretend = ([system, cpu]: string[]) => {
    writeTree("/", { [uname]: `#!/bin/sh\n[ "$1" = -s ] && echo ${system} || echo ${cpu}\n` });
    Deno.chmodSync(uname, 0o755);
    return release.install();
  };
  for (const [target, system] of Object.entries(SYSTEMS)) {
    await pretend(system);
    assert.equal(await release.installed(), `adhd-hub 1.0.0 ${target}\n`);
  }
  assert.match((await pretend(["Linux", "riscv64"])).stderr, /no build for "riscv64"/);
  assert.match((await pretend(["MINGW64_NT-10.0", "x86_64"])).stderr, /On Windows, unpack/);
});

type Release = Awaited<ReturnType<typeof withRelease>>;
const BAD_RELEASES: Record<string, [spoil: (release: Release) => unknown, message: RegExp]> = {
  "an altered archive": [({ out }) => Deno.writeTextFile(`${out}/${ARCHIVE}`, "\0", { append: true }), /SHA-256/],
  "an archive without a sum": [({ out }) => Deno.writeTextFile(`${out}/SHA256SUMS`, ""), /SHA-256/],
  "a missing archive": [({ out }) => Deno.remove(`${out}/${ARCHIVE}`), /Cannot download .*tar\.gz/],
  "a binary that does not run": [({ publish }) => publish("false"), /Cannot run the new adhd-hub/],
};

for (const [what, [spoil, message]] of Object.entries(BAD_RELEASES)) {
  Deno.test(`${what} is refused, and the installed version stays`, async () => {
    await using release = await withRelease();
    await release.install();
    const before = snapshot(`${release.machine.home}/.local`);
    await release.publish("echo adhd-hub 1.1.0");
    await spoil(release);
    const { code, stderr } = await release.install();
    assert.equal(code, 1);
    assert.match(stderr, message);
    assert.deepEqual(snapshot(`${release.machine.home}/.local`), before);
  });
}

Deno.test("wrong usage is named, and installs nothing", async () => {
  using machine = new Machine();
  // Nothing may be fetched here, whatever the script makes of its arguments.
  writeTree(machine.home, { "stubs/curl": "#!/bin/sh\nexit 1\n" });
  Deno.chmodSync(`${machine.home}/stubs/curl`, 0o755);
  const env = { PATH: `${machine.home}/stubs:/usr/bin:/bin` };
  for (
    const [message, ...args] of [
      ["Give --release-url URL, or build from source"],
      ["give an https address", "--release-url", "http://localhost.invalid/v1"],
      ["--prefix needs a value", "--prefix"],
      ["--ref needs --from", "--ref", "main"],
      ['Unknown option "--prefx"', "--prefx", "x"],
    ]
  ) {
    const { code, stderr } = await machine.exec("sh", [`${ROOT}/scripts/install.sh`, ...args], { env });
    assert.equal(code, 2, stderr);
    assert.ok(stderr.includes(message!), stderr);
  }
  assert.ok(!Object.keys(snapshot(machine.home)).some((name) => name.includes("adhd-hub")));
});
