import { judgeChanges } from "../edits.ts";
import { type Claim, combineWork, type Judgement, noWork, type Work } from "../judgement.ts";
import { patchChanges } from "../patch.ts";
import type { Workspace } from "../workspace.ts";
import { type Change, changesBy } from "./changed_paths.ts";
import { claimsBy } from "./claims.ts";
import { outputOf } from "./output.ts";
import { LEAVE_FILES_ALONE } from "./rules.ts";
import type { SimpleCommand } from "./simple_command.ts";
import { commandsIn } from "./walk.ts";

// Each costs a few system calls.
const MAX_PATHS = 500;

function judgeChange({ rule, paths }: Change, workspace: Workspace): Work {
  const inside = paths.flatMap((path) => workspace.locate(path) ?? []);
  // Clearing a build folder or keeping a log is part of testing.
  const files = inside.filter((file) => !workspace.ignores(file));
  if (!files.length) return noWork(inside.length ? "ignored-by-git" : "outside-repository");
  return { size: "work", rule, files: LEAVE_FILES_ALONE.includes(rule) ? [] : files };
}

/** The claims of a command, and the files that it reads the text of a fallback issue from. */
function claimsAndDrafts(command: SimpleCommand, drafts: Set<string>): Claim[] {
  const files: string[] = [];
  const claims = claimsBy({ ...command, read: (path) => (files.push(path), command.read(path)) });
  if (claims.some((claim) => claim.kind === "issue" && claim.marked)) files.forEach((path) => drafts.add(path));
  return claims;
}

/**
 * Adds to each issue's text all that the call prints. A body may be put together
 * in more ways than are followed, and a leak in any piece is a leak.
 */
function withPieces(claims: Claim[], commands: SimpleCommand[], root: string): Claim[] {
  if (!claims.some(({ kind }) => kind === "issue")) return claims;
  const printers = commands.filter(({ program, args }) =>
    /^(?:echo|printf)$/.test(program) || (program === "cat" && !args.length)
  );
  const pieces = printers.map((command) => outputOf(command, root));
  return claims.map((claim) => claim.kind === "issue" ? { ...claim, text: [claim.text, ...pieces].join("\n") } : claim);
}

/** Judges shell text, each of its commands alone. */
export function judgeShell(text: string, cwd: string, workspace: Workspace): Judgement {
  const drafts = new Set<string>();
  const commands = commandsIn(text, cwd, workspace);
  const steps = commands.map((command) => ({
    command,
    claims: claimsAndDrafts(command, drafts),
  }));
  const pieces: Work[] = [];
  let [budget, workLast] = [MAX_PATHS, false];
  for (const { command, claims } of steps) {
    const { program, args } = command;
    const own = program === "apply_patch"
      ? [judgeChanges(patchChanges(args[0] ?? command.stdin()).slice(0, budget), command.cwd, workspace)]
      : (program === "adhd-hub" ? [] : changesBy(command)).flatMap(({ rule, paths: all }) => {
        // Drafting the fallback issue is part of filing it.
        const paths = all.filter((path) => !drafts.has(path) && !path.startsWith("/dev/")).slice(0, budget);
        budget -= paths.length;
        return paths.length ? judgeChange({ rule, paths }, workspace) : [];
      });
    pieces.push(...own);
    workLast = !claims.length && (workLast || own.some(({ size }) => size !== "none"));
  }
  const claims = withPieces(steps.flatMap((step) => step.claims), commands, workspace.root);
  return { work: combineWork(pieces, "no-rule"), claims, workLast };
}
