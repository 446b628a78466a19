import { relay } from "./agents/relay.ts";
import type { Machine, RunOptions } from "./program.ts";

/**
 * A Hub for tests of outages. Its address stays this test's own while it is down, and hangs up on whoever calls.
 * A port that was let go could be given to another test's Hub, which takes the same token.
 */
export async function restartableHub(machine: Machine, options?: RunOptions) {
  let server = await machine.serve(options);
  let up = true;
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const relaying = relay(
    listener,
    () => up ? Deno.connect({ hostname: "127.0.0.1", port: server.port }) : Promise.reject(),
  );
  const { port } = listener.addr;
  const url = `http://127.0.0.1:${port}`;
  function stop(signal?: Deno.Signal) {
    up = false;
    return server.stop(signal);
  }
  return {
    url,
    port,
    clientEnv: { ...server.clientEnv, ADHD_HUB_URL: url },
    call: (operation: string, input?: object) => server.call(operation, input),
    stop,
    async restart() {
      server = await machine.serve(options);
      up = true;
    },
    async [Symbol.asyncDispose]() {
      await stop();
      listener.close();
      await relaying;
    },
  };
}
