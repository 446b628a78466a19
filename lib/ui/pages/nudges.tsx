import { counted } from "../../base/text.ts";
import { Form, Labelled, Press, Save, Select } from "../parts/controls.tsx";
import { Item, Panel, settingsPage } from "../parts/settings_page.tsx";
import type { View } from "../visit.ts";

const SERVICES = [["off", "Nowhere (off)"], ["ntfy", "ntfy"], ["openclaw", "OpenClaw"], ["webhook", "A webhook"]];
const HOURS = Array.from({ length: 24 }, (_, hour) => [String(hour), `${String(hour).padStart(2, "0")}:00`]);

/** Settings: nudges. The address is never shown again, since an ntfy topic's is its password. */
export const nudgesView: View = async ({ invoke }) => {
  const { nudges, stale_days } = await invoke("get_settings", {});
  return settingsPage(
    "Nudges",
    <Panel
      title="Nudges"
      about={`At most one message a day, about one thread that has been quiet for ${counted(stale_days, "day")}.`}
    >
      <Form action="/ui/settings/nudges">
        <div class="pair">
          <Labelled label="Send to">
            <Select name="service" options={SERVICES} chosen={nudges?.service ?? "off"} />
          </Labelled>
          <Labelled label="Not before">
            <Select name="hour" options={HOURS} chosen={String(nudges?.hour ?? 10)} />
          </Labelled>
        </div>
        <Labelled label="Address" hint={nudges && `Leave it empty to keep the one at ${nudges.host}.`}>
          <input name="url" type="url" placeholder="https://ntfy.sh/your-topic" />
        </Labelled>
        <Labelled label="Token, if it needs one" hint={nudges?.has_token && "Leave it empty to keep the saved one."}>
          <input name="token" type="password" autocomplete="new-password" />
        </Labelled>
        <Save />
      </Form>
      {nudges && (
        <Item
          name={`Nudges go to ${nudges.host}`}
          about={nudges.last ? nudges.last.error ?? `The last was sent on ${nudges.last.day}.` : "None was sent yet."}
        >
          <Press action="/ui/settings/nudges/test">Send a test</Press>
        </Item>
      )}
    </Panel>,
  );
};
