import { HOOK_V8_FLAGS, PROGRAM_V8_FLAGS, RUNTIME_FLAGS } from "./runtime_flags.ts";

/**
 * The shell script that runs the bundle beside it. `findDeno` is shell that sets `$deno`, given the script's own
 * folder in `$here`.
 */
export function launcherText(findDeno: string): string {
  // --quiet also turns off Deno's check for updates.
  const run = `exec "$deno" run --quiet ${RUNTIME_FLAGS.join(" ")}`;
  return `#!/bin/sh
self=$0
[ -L "$self" ] && self=$(readlink -f "$self")
case $self in */*) here=\${self%/*} ;; *) here=. ;; esac
${findDeno}
# Deno cannot start in a folder that is gone, such as a removed worktree.
[ -d "$PWD" ] || cd /
case "$* " in
  *" --help "*) ;;
  "guard hook "*) ${run} --v8-flags=${HOOK_V8_FLAGS.join()} "$here/hook/hook.js" "$@" ;;
esac
${run} --v8-flags=${PROGRAM_V8_FLAGS.join()} "$here/launch.js" "$@"
`;
}
