// Writes dist/: the bundle, a link to Deno, and the launcher that runs one on the other.
import { ifPresent } from "../lib/base/files.ts";
import { RUNTIME_FLAGS } from "./runtime_flags.ts";

// --quiet also turns off Deno's check for updates.
const LAUNCHER = `#!/bin/sh
self=$0
[ -L "$self" ] && self=$(readlink -f "$self")
case $self in */*) here=\${self%/*} ;; *) here=. ;; esac
exec "$here/deno" run --quiet ${RUNTIME_FLAGS.join(" ")} "$here/main.js" "$@"
`;

ifPresent(() => Deno.removeSync("dist", { recursive: true }));
const bundled = await new Deno.Command(Deno.execPath(), {
  args: ["bundle", "--quiet", "--frozen", "--minify", "--code-splitting", "--outdir", "dist", "main.ts"],
}).spawn().status;
if (!bundled.success) Deno.exit(1);

if (Deno.build.os !== "windows") {
  // Deno lets only a fully trusted script make links.
  await new Deno.Command("ln", { args: ["-s", Deno.execPath(), "dist/deno"] }).spawn().status;
  Deno.writeTextFileSync("dist/adhd-hub", LAUNCHER, { mode: 0o755 });
}
