import { ifPresent } from "../../base/files.ts";
import type { Env } from "../../base/folders.ts";
import { findProgram } from "../../project/find_program.ts";

function opener(env: Env): string[] {
  if (env.BROWSER) return [env.BROWSER];
  if (Deno.build.os === "windows") return ["rundll32", "url.dll,FileProtocolHandler"];
  if (Deno.build.os === "darwin") return env.SSH_CONNECTION ? [] : ["open"];
  if (env.WSL_DISTRO_NAME) return ["wslview"];
  return env.DISPLAY || env.WAYLAND_DISPLAY ? ["xdg-open"] : [];
}

/** Starts the user's browser on a link, if this machine has a screen and a browser. It does not wait for it. */
export function openBrowser(link: string, env: Env): void {
  const [name, ...args] = opener(env);
  const program = name?.includes("/") ? ifPresent(() => Deno.statSync(name) && name) : name && findProgram(name, env);
  if (!program) return;
  const silent = { stdin: "null", stdout: "null", stderr: "null" } as const;
  new Deno.Command(program, { args: [...args, link], detached: true, ...silent }).spawn().unref();
}
