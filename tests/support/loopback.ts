/** Serves on a free loopback port. `await using server = serveOnLoopback(handler)` stops it afterwards. */
export function serveOnLoopback(handler: Deno.ServeHandler) {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, handler);
  const { port } = server.addr;
  return { url: `http://127.0.0.1:${port}`, port, [Symbol.asyncDispose]: () => server.shutdown() };
}
