import { Form, Labelled, Select } from "../parts/controls.tsx";
import { Item, Panel, settingsPage } from "../parts/settings_page.tsx";
import type { View } from "../visit.ts";

const ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone")];

/** Settings: the time zone, export and sign-out. */
export const generalView: View = async ({ invoke }) => {
  const { time_zone } = await invoke("get_settings", {});
  const zones = [...new Set([...ZONES, time_zone])].map((zone) => [zone, zone.replaceAll("_", " ")]);
  return settingsPage(
    "General",
    <>
      <Panel title="Time" about="Reminders, nudges and the weeks in Progress follow this clock.">
        <Form action="/ui/settings/time-zone" class="inline">
          <Labelled label="Time zone">
            <Select name="time_zone" options={zones} chosen={time_zone} />
          </Labelled>
          <button type="submit" class="button">Save</button>
        </Form>
      </Panel>
      <Panel title="Your data">
        <Item name="Export everything" about="Threads, notes and history as JSON Lines. It holds no token.">
          <a class="button" href="/ui/export" download>Export</a>
        </Item>
      </Panel>
      <Panel title="This browser">
        <Item name="Signed in as the owner" about="Signing out also clears the drafts that this browser keeps.">
          <form method="post" action="/ui/sign-out" data-native="sign-out">
            <button type="submit" class="button">Sign out</button>
          </form>
        </Item>
      </Panel>
    </>,
  );
};
