import { Failure } from "../../base/failure.ts";
import type { Note } from "../../hub/notes.ts";
import { prose } from "../markdown.ts";
import { Continuity } from "../parts/continuity.tsx";
import { Copyable, Form, Save } from "../parts/controls.tsx";
import { Entry, Excerpt } from "../parts/entry.tsx";
import { Icon } from "../parts/icon.tsx";
import { Group, pageOf, Pager } from "../parts/layout.tsx";
import { threadPage } from "../parts/thread_page.tsx";
import { threadSubpage } from "../parts/thread_subpage.tsx";
import { threadPath, withQuery } from "../paths.ts";
import { resumePrompt } from "../../hub/resume_prompt.ts";
import { type Html, threadOf, type View } from "../visit.ts";

const PAGE_SIZE = 10;

const KINDS: Record<Note["kind"], string> = {
  progress: "Note",
  completion: "Completion note",
  source: "Source note",
  late: "Saved offline",
};

function Byline({ note }: { note: Note }): Html {
  return (
    <>
      <strong>{KINDS[note.kind]}</strong>
      {note.source_tool && <span>{note.source_tool}</span>}
    </>
  );
}

/** Each edit of an issue adds all of its body again, so a source note can be folded away. */
function NoteText({ note, rest, open }: { note: Note; rest: string; open: boolean }): Html {
  const text = <Excerpt text={note.content} rest={rest} />;
  return note.kind !== "source" ? text : (
    <details class="source-note" open={open}>
      <summary>
        <Icon name="chevron" />The issue as it was then
      </summary>
      {text}
    </details>
  );
}

/** A thread's Notes & context. */
export const threadView: View = async (visit) => {
  const { invoke, thread_id, now } = visit;
  const { offset } = pageOf(visit, PAGE_SIZE);
  const thread = await invoke("read_thread", { thread_id, notes_limit: PAGE_SIZE, notes_offset: offset });
  // Counted from the oldest, so that a note keeps its address when more are added.
  const whole = (index: number) => withQuery(threadPath(thread.id, "note"), { n: thread.note_count - offset - index });
  const latestSource = thread.notes.find(({ kind }) => kind === "source");
  return threadPage(visit, thread, "", ({ source }) => (
    <>
      <Continuity thread={thread} />
      <Group title="Notes">
        <Form action={threadPath(thread.id, "note")} draft={`${thread.id} note`} class="stack composer">
          <textarea name="content" aria-label="New note" placeholder="Add a note" rows={1} dir="auto" required />
          <Save label="Save note" />
        </Form>
        <ol class="timeline">
          {thread.notes.map((note, index) => (
            <Entry id={note.id} by={<Byline note={note} />} at={note.created_at} now={now}>
              <NoteText note={note} rest={whole(index)} open={note === latestSource} />
            </Entry>
          ))}
        </ol>
        <Pager visit={visit} limit={PAGE_SIZE} total={thread.note_count} />
      </Group>
      {source && (
        <Group title="Forge activity">
          <div data-include={threadPath(thread.id, "activity")}>
            <a href={threadPath(thread.id, "activity")}>Show the comments on the issue</a>
          </div>
        </Group>
      )}
    </>
  ));
};

/** One note in full. */
export const noteView: View = async (visit) => {
  const { invoke, thread_id, query } = visit;
  const notes_offset = (await invoke("read_thread", { thread_id, notes_limit: 1 })).note_count - Number(query.n);
  const thread = notes_offset >= 0 && await invoke("read_thread", { thread_id, notes_limit: 1, notes_offset });
  if (!thread || !thread.notes[0]) throw new Failure("not_found", "There is no such note.");
  return threadSubpage(thread, "Note", <div class="prose" dir="auto">{prose(thread.notes[0].content)}</div>);
};

/** The resume prompt, for a browser that cannot copy it with one press. */
export const promptView: View = async (visit) => {
  const thread = await threadOf(visit);
  return threadSubpage(thread, "Resume prompt", <Copyable text={resumePrompt(thread)} />);
};
