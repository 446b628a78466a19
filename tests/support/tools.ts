import { ifPresent } from "../../lib/base/files.ts";
import { ROOT } from "./program.ts";

/** The path of something under .tools/. A missing one fails the test: nothing is skipped. */
export function installedTool(path: string) {
  const found = ifPresent(() => Deno.realPathSync(`${ROOT}/.tools/${path}`));
  if (!found) throw new Error(`Cannot find .tools/${path}: run scripts/install_test_tools.sh`);
  return found;
}
