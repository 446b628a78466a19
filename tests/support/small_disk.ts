import assert from "node:assert/strict";
import { Machine, type RunOptions } from "./program.ts";

/**
 * A machine whose data folder is a 4 MB file system, in a mount namespace that only its programs see. They run
 * without root's power to ignore file modes. Make one with `await using machine = await SmallDiskMachine.start()`.
 */
export class SmallDiskMachine extends Machine {
  #holder!: Deno.ChildProcess;

  static async start() {
    const machine = new SmallDiskMachine();
    Deno.mkdirSync(machine.dataDir);
    // The namespace lasts until this process loses its input.
    const script = 'mount -t tmpfs -o size=4m tmpfs "$0" && echo mounted && exec cat';
    const args = ["--map-root-user", "--mount", "sh", "-c", script, machine.dataDir];
    machine.#holder = new Deno.Command("unshare", { args, stdin: "piped", stdout: "piped" }).spawn();
    const output = machine.#holder.stdout.getReader();
    assert.ok((await output.read()).value, "Cannot mount a tmpfs: allow unprivileged user namespaces");
    await output.cancel();
    return machine;
  }

  #enter(command: string[], options?: RunOptions) {
    const namespaces = [`--target=${this.#holder.pid}`, "--user", "--mount", "--preserve-credentials"];
    return super.command("nsenter", [...namespaces, "env", "-C", options?.cwd ?? this.home, ...command], options);
  }

  override command(program: string, args: string[], options?: RunOptions) {
    return this.#enter(["setpriv", "--bounding-set=-all", "--inh-caps=-all", program, ...args], options);
  }

  /** Runs shell as the disk's administrator, with the data folder in `$1`, and gives what it printed. */
  async administer(script: string) {
    const child = this.#enter(["sh", "-ec", script, "sh", this.dataDir]).spawn();
    await child.stdin.close();
    const { success, stdout, stderr } = await child.output();
    assert.ok(success, new TextDecoder().decode(stderr));
    return new TextDecoder().decode(stdout);
  }

  /** Copies the data folder to where the test can read it. */
  async copyData() {
    const copy = Deno.makeTempDirSync({ dir: this.home });
    await this.administer(`cp -R "$1"/. '${copy}'`);
    return copy;
  }

  async [Symbol.asyncDispose]() {
    await this.#holder.stdin.close();
    await this.#holder.status;
    this[Symbol.dispose]();
  }
}
