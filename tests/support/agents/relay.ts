// Carries connections across the wall of a network namespace, through Unix sockets in a folder that both sides see.
// As a program it is the inner end: `relay.ts FOLDER PORTS COMMAND...` opens the ports, then runs the command.

/** Joins every connection that `listener` accepts to a new one from `connect`, until the listener is closed. */
export async function relay(listener: Deno.Listener, connect: () => Promise<Deno.Conn>) {
  for await (const near of listener) {
    // Either end may hang up at any time, which is no fault of the relay.
    connect().then(
      (far) => Promise.allSettled([near.readable.pipeTo(far.writable), far.readable.pipeTo(near.writable)]),
      () => near.close(),
    );
  }
}

/** The socket that stands for a loopback port. */
export function socketFor(folder: string, port: number) {
  return { transport: "unix", path: `${folder}/${port}.sock` } as const;
}

if (import.meta.main) {
  const [folder, ports, program, ...args] = Deno.args;
  for (const port of JSON.parse(ports!)) {
    relay(Deno.listen({ hostname: "127.0.0.1", port }), () => Deno.connect(socketFor(folder!, port)));
  }
  Deno.exit((await new Deno.Command(program!, { args }).spawn().status).code);
}
