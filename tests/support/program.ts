// Runs the built program as a user would: in a throwaway home, with nothing from the real environment.
import assert from "node:assert/strict";
import { dirname, resolve } from "node:path";

/** The top of this checkout. */
export const ROOT = resolve(import.meta.dirname!, "../..");
/** The program under test: the launcher, or a real binary. */
export const BIN = resolve(Deno.env.get("ADHD_HUB_BIN") ?? `${ROOT}/dist/adhd-hub`);
export const OWNER_TOKEN = "owner-token-for-tests-0123456789";

export interface RunOptions {
  cwd?: string;
  env?: Record<string, string>;
  stdin?: string | Uint8Array;
}

/** One person's machine. `using machine = new Machine()` removes it afterwards. */
export class Machine {
  readonly home = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "adhd-hub-test-" }));
  readonly dataDir = `${this.home}/data`;
  readonly env: Record<string, string> = {
    HOME: this.home,
    PATH: `${dirname(BIN)}:/usr/bin:/bin`,
    ADHD_HUB_DATA_DIR: this.dataDir,
    // Shared, so that each test does not compile the bundle again.
    DENO_DIR: `${ROOT}/.tools/deno-cache`,
  };

  command(program: string, args: string[], { cwd = this.home, env }: RunOptions = {}) {
    const stdio = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
    return new Deno.Command(program, { args, cwd, clearEnv: true, env: { ...this.env, ...env }, ...stdio });
  }

  /** Runs any program to its end. */
  async exec(program: string, args: string[], options: RunOptions = {}) {
    const child = this.command(program, args, options).spawn();
    // A program may exit without reading its input.
    const fed = new Blob([options.stdin as BlobPart ?? ""]).stream().pipeTo(child.stdin).catch(() => {});
    const [{ code, stdout, stderr }] = await Promise.all([child.output(), fed]);
    return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
  }

  /** Runs adhd-hub. */
  run(args: string[], options?: RunOptions) {
    return this.exec(BIN, args, options);
  }

  /** Runs adhd-hub with --json, expects success, and parses what it printed. */
  async json(args: string[], options?: RunOptions) {
    const { code, stdout, stderr } = await this.run([...args, "--json"], options);
    assert.equal(code, 0, `adhd-hub ${args.join(" ")}: ${stderr}`);
    return JSON.parse(stdout);
  }

  async git(cwd: string, ...args: string[]) {
    const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
    const { code, stdout, stderr } = await this.exec("git", [...identity, ...args], { cwd });
    assert.equal(code, 0, `git ${args.join(" ")}: ${stderr}`);
    return stdout;
  }

  /** Makes a repository on the branch main, with one commit, and gives its path. */
  async repository(name = "app", remote?: string) {
    const path = `${this.home}/${name}`;
    await this.git(this.home, "init", "-q", "-b", "main", path);
    await this.git(path, "commit", "-q", "--allow-empty", "-m", "Start");
    if (remote) await this.git(path, "remote", "add", "origin", remote);
    return path;
  }

  /** Starts `adhd-hub serve` on a free port. `await using hub = await machine.serve()` stops it afterwards. */
  async serve({ port = 0, args = [], ...options }: RunOptions & { port?: number; args?: string[] } = {}) {
    const env = { ADHD_HUB_AUTH_TOKEN: OWNER_TOKEN, ...options.env };
    const child = this.command(BIN, ["serve", "--port", String(port), ...args], { ...options, env }).spawn();
    await child.stdin.close();
    let log = "";
    const listening = Promise.withResolvers<string>();
    const drained = Promise.all([child.stdout, child.stderr].map(async (stream) => {
      for await (const text of stream.pipeThrough(new TextDecoderStream())) {
        const url = /listening on (http\S+)\s/.exec(log += text)?.[1];
        if (url) listening.resolve(url);
      }
    })).then(() => listening.reject(new Error(`serve stopped: ${log}`)));
    const url = await listening.promise;
    let signalled = false;
    const stop = async (signal: Deno.Signal = "SIGTERM") => {
      if (!signalled) child.kill(signal);
      signalled = true;
      await drained;
      return child.status;
    };
    return {
      url,
      port: Number(new URL(url).port),
      pid: child.pid,
      /** What a client's environment needs to use this Hub. */
      clientEnv: { ADHD_HUB_URL: url, ADHD_HUB_AUTH_TOKEN: OWNER_TOKEN },
      log: () => log,
      stop,
      /** Calls an operation over REST as the owner, expects success, and gives its result. */
      async call(operation: string, input: object = {}) {
        const response = await fetch(`${url}/api/${operation}`, {
          method: "POST",
          headers: { authorization: `Bearer ${OWNER_TOKEN}`, "content-type": "application/json" },
          body: JSON.stringify(input),
        });
        const result = await response.json();
        assert.ok(response.ok, `${operation}: ${JSON.stringify(result)}`);
        return result;
      },
      [Symbol.asyncDispose]: async () => void await stop(),
    };
  }

  [Symbol.dispose]() {
    Deno.removeSync(this.home, { recursive: true });
  }
}
