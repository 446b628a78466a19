import { couldBeId } from "../../base/ids.ts";
import type { Invocation, Option } from "../frame/command.ts";

/** Stands for the one thread that fits the current folder. */
export const THE_ONE_THAT_FITS = ".";

/** Says how a thread is named, for `--help`. */
export const THREAD_HELP = "THREAD is the start of a thread's id. Leave it out when only one thread fits here.";

/** Splits `[THREAD] [TEXT]`. A lone argument that looks like an id is never saved as text over a Resume cue. */
export function threadAndText([first, second]: string[]): { thread?: string; text?: string } {
  if (second !== undefined) return { thread: first, text: second };
  return first && couldBeId(first) ? { thread: first } : { text: first };
}

/** The option that sets Next steps. */
export const NEXT_OPTION: Option = { value: "STEP", about: 'A Next step; repeat for more, or give "" for none' };

/** The Next steps given, or undefined to keep the stored ones. */
export function nextSteps({ list }: Invocation): string[] | undefined {
  return list("next").length ? list("next") : undefined;
}
