// Runs a program where it can reach nothing but the loopback ports that a test names.
import { findProgram } from "../../../lib/project/find_program.ts";
import type { Machine } from "../program.ts";
import { relay, socketFor } from "./relay.ts";

const TIME_LIMIT_MS = 180_000;

/** A running program that speaks JSON, one value to a line. */
export interface Peer {
  send(message: object): void;
  endInput(): void;
  /** Kills it and all that it started, as a power cut would. */
  kill(): void;
}

export interface Launch {
  command: string[];
  cwd: string;
  env?: Record<string, string>;
  ports?: number[];
  onStart?(peer: Peer): void;
  onMessage?(message: unknown, peer: Peer): void;
}

/** An ordinary user must be root of a user namespace to raise loopback, and then takes their own ids back. */
function inNamespace(command: string[]) {
  const raise = ["sh", "-c", 'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"', "sh"];
  if (Deno.uid() === 0) return ["--net", ...raise, ...command];
  const asUser = ["unshare", `--map-user=${Deno.uid()}`, `--map-group=${Deno.gid()}`];
  return ["--map-root-user", "--net", ...raise, ...asUser, ...command];
}

/** Runs a program to its end, in a network namespace of its own and with only the machine's environment. */
export async function runIsolated(machine: Machine, { command, cwd, env, ports = [], onStart, onMessage }: Launch) {
  const folder = Deno.makeTempDirSync({ dir: machine.home, prefix: "relay-" });
  const listeners = ports.map((port) => {
    const listener = Deno.listen(socketFor(folder, port));
    relay(listener, () => Deno.connect({ hostname: "127.0.0.1", port }));
    return listener;
  });
  const inner = [Deno.execPath(), "run", "-A", "--quiet", "--no-config", `${import.meta.dirname}/relay.ts`];
  const args = ["unshare", ...inNamespace([...inner, folder, JSON.stringify(ports), ...command])];
  const child = machine.command("setsid", args, { cwd, env }).spawn();
  const input = child.stdin.getWriter();
  const peer: Peer = {
    // The program may have gone before it reads.
    send: (message) => void input.write(new TextEncoder().encode(`${JSON.stringify(message)}\n`)).catch(() => {}),
    endInput: () => void input.close().catch(() => {}),
    kill() {
      try {
        Deno.kill(-child.pid, "SIGKILL");
      } catch (error) {
        if (!(error instanceof Deno.errors.NotFound)) throw error;
      }
    },
  };
  const timer = setTimeout(peer.kill, TIME_LIMIT_MS);
  try {
    const stderr = new Response(child.stderr).text();
    onStart?.(peer);
    let stdout = "", pending = "";
    for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
      stdout += text;
      const lines = (pending + text).split("\n");
      pending = lines.pop()!;
      for (const line of lines) if (onMessage && line.startsWith("{")) onMessage(JSON.parse(line), peer);
    }
    return { code: (await child.status).code, stdout, stderr: await stderr };
  } finally {
    clearTimeout(timer);
    peer.endInput();
    peer.kill();
    for (const listener of listeners) listener.close();
    Deno.removeSync(folder, { recursive: true });
  }
}

/** Node, which may be installed somewhere that a test machine's PATH leaves out. */
export function nodeProgram() {
  const found = findProgram("node", Deno.env.toObject());
  if (!found) throw new Error("Cannot find node on PATH: install Node.js 20 or later");
  return found;
}
