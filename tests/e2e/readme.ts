// The README's commands, as written, in a fresh copy of the source with only Node and git on the PATH.
import assert from "node:assert/strict";
import { Machine, ROOT } from "../support/program.ts";
import { workshop } from "../support/workshop.ts";

const README = Deno.readTextFileSync(`${ROOT}/README.md`);
const blocks = (language: string) =>
  [...README.matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\`$`, "gm"))].map((match) => match[1]!);

Deno.test("the README's commands work", async (t) => {
  const [first, install, setUp, findYourPlace, ...others] = blocks("sh");
  assert.deepEqual(others, []);
  const [start, test] = first!.split("\n").map((line) => line.replace(/ +#.*/, ""));
  using shop = await workshop();
  using machine = new Machine();
  const env = {
    ...shop.env,
    HOME: machine.home,
    ADHD_HUB_DATA_DIR: "",
    PATH: `${machine.home}/.local/bin:${shop.env.PATH}`,
  };
  const shell = async (script: string, cwd: string) => {
    const { code, stdout, stderr } = await machine.exec("sh", ["-ec", script], { cwd, env });
    assert.equal(code, 0, stdout + stderr);
    return stdout;
  };

  await t.step("the first one runs the Hub", async () => {
    // In a process group of its own, since npx and the task runner stand between us and the server.
    const child = machine.command("setsid", ["sh", "-c", start!], {
      cwd: shop.source,
      env: { ...env, ADHD_HUB_PORT: "0" },
    }).spawn();
    let log = "", health;
    for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) {
      const url = /listening on (http\S+)\s/.exec(log += text)?.[1];
      if (!url || health) continue;
      health = await fetch(`${url}/api/health`).then((response) => response.json()).finally(() =>
        Deno.kill(-child.pid, "SIGTERM")
      );
    }
    await Promise.all([child.stdin.close(), child.stdout.cancel(), child.status]);
    assert.equal(health?.status, "ok", log);
  });

  await t.step("the second one is what CI runs", () => {
    assert.ok(Deno.readTextFileSync(`${ROOT}/.ci/run`).split("\n").includes(test!), test);
  });

  await t.step("install, set up, and find your place", async () => {
    await shell(install!, shop.source);
    const cwd = await machine.repository();
    assert.match(await shell(setUp!, cwd), /Claude Code/);
    const withoutId = (text: string) => text.replace(/^\w{6} ·/m, "ID ·");
    const printed = await shell(findYourPlace!, cwd);
    assert.ok(withoutId(printed).endsWith(withoutId(blocks("text")[0]!)), printed);
  });
});

Deno.test("every link between the README and the manual's pages leads somewhere", () => {
  const pages = [
    "README.md",
    ...[...Deno.readDirSync(`${ROOT}/docs`)].map(({ name }) => `docs/${name}`).filter((name) => name.endsWith(".md")),
  ];
  const anchorOf = (heading: string) => heading.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-");
  for (const page of pages) {
    if (page !== "README.md") assert.ok(README.includes(`(${page})`), `${page} is not in the README`);
    for (const [, link] of Deno.readTextFileSync(`${ROOT}/${page}`).matchAll(/\]\((?!https?:)([^)]+)\)/g)) {
      const target = new URL(link!, `file://${ROOT}/${page}`);
      const headings = [...Deno.readTextFileSync(target).matchAll(/^#+ (.*)/gm)].map((match) =>
        `#${anchorOf(match[1]!)}`
      );
      assert.ok(!target.hash || headings.includes(target.hash), `${page}: ${link}`);
    }
  }
});
