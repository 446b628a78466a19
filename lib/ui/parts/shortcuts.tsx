import type { Html } from "../visit.ts";

const KEYS = [
  ["1 2 3 4", "Now, My work, Progress, Settings"],
  ["/", "Search"],
  ["c", "Capture a thought"],
  ["j k", "Next and previous thread"],
  ["p", "Pause or resume"],
  ["d", "Done"],
  ["s", "Something else"],
  ["y", "Copy a resume prompt"],
  ["u", "Undo"],
  ["Ctrl Enter", "Save what you typed"],
  ["?", "This list"],
] as const;

/** The list of keyboard shortcuts, and the button that opens it. */
export function Shortcuts(): Html {
  return (
    <div class="shortcuts scripted">
      <button type="button" class="button quiet small" popovertarget="shortcuts" data-shortcut="?">
        Keyboard shortcuts
      </button>
      <section id="shortcuts" popover="auto" class="card" aria-label="Keyboard shortcuts">
        <h2>Keyboard shortcuts</h2>
        <dl>
          {KEYS.map(([keys, effect]) => (
            <div>
              <dt>{effect}</dt>
              <dd>{keys.split(" ").map((key) => <kbd>{key}</kbd>)}</dd>
            </div>
          ))}
        </dl>
        <label class="switch">
          <span>Use single-key shortcuts</span>
          <input type="checkbox" role="switch" id="use-shortcuts" checked />
        </label>
      </section>
    </div>
  );
}
