import type { Thread } from "./thread.ts";

/** What to tell an agent so that it picks a thread up. It starts with our words, so it can never be read as a flag. */
export function resumePrompt({ id, title, goal, resume_step, focus, next_steps }: Thread): string {
  const cue = resume_step || focus || next_steps[0];
  return [
    `Resume the adhd-hub thread ${id}: ${title}`,
    goal && `Goal: ${goal}`,
    cue && `Start here: ${cue}`,
    "get_thread has its notes. Checkpoint to this thread_id as you go.",
  ].filter(Boolean).join("\n");
}
