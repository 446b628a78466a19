import { Failure } from "../base/failure.ts";
import type { Env } from "../base/folders.ts";

/** Where a Hub listens, and the address that people use for it if that differs. */
export interface Address {
  hostname: string;
  port: number;
  publicUrl?: URL;
}

/** The server's address: from the options, else the environment, else loopback on port 8787. */
export function serverAddress(env: Env, host?: string, port?: string): Address {
  const portText = (port ?? env.ADHD_HUB_PORT)?.trim() || "8787";
  if (!/^\d{1,5}$/.test(portText) || Number(portText) > 65_535) {
    throw new Failure(
      "usage",
      `Cannot use ${port ? "--port" : "ADHD_HUB_PORT"} "${portText}": give a number from 0 to 65535.`,
    );
  }
  const publicUrl = env.ADHD_HUB_PUBLIC_URL ? URL.parse(env.ADHD_HUB_PUBLIC_URL) : undefined;
  if (publicUrl === null || (publicUrl && !/^https?:$/.test(publicUrl.protocol))) {
    throw new Failure("invalid", "Cannot use ADHD_HUB_PUBLIC_URL: give an address such as https://hub.example.ts.net.");
  }
  return { hostname: (host ?? env.ADHD_HUB_HOST)?.trim() || "127.0.0.1", port: Number(portText), publicUrl };
}

/** The URL at which this machine reaches a server that listens there. */
export function localUrl({ hostname, port }: Address): string {
  if (hostname === "0.0.0.0" || hostname === "::") return `http://127.0.0.1:${port}`;
  return `http://${hostname.includes(":") ? `[${hostname}]` : hostname}:${port}`;
}
