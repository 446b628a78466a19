import { readText } from "../../lib/base/files.ts";

const FILES = [
  ".claude/settings.json",
  ".claude/settings.local.json",
  ".cursor/hooks.json",
  ".codex/hooks.json",
  ".gemini/settings.json",
];

type Entry = { matcher?: string; command?: string; hooks?: { command: string }[] };

/** Every hook in the agents' files under a project or a home folder. */
export function installedHooks(root: string) {
  return FILES.flatMap((file) => {
    const events: Record<string, Entry[]> = JSON.parse(readText(`${root}/${file}`) ?? "{}").hooks ?? {};
    return Object.entries(events).flatMap(([event, entries]) =>
      entries.map(({ matcher, command, hooks }) => ({ file, event, matcher, command: command ?? hooks![0]!.command }))
    );
  });
}
