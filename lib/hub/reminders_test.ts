import assert from "node:assert/strict";
import { fails, testHub } from "../../tests/support/test_hub.ts";
import { DAY, HOUR } from "../base/time.ts";
import { nudgeIfDue } from "./nudges.ts";
import { parseWhen } from "./parse_when.ts";
import { dueReminders } from "./reminders.ts";

Deno.test("times are read in the owner's time zone", () => {
  const { hub } = testHub({ ADHD_HUB_TIMEZONE: "America/New_York" });
  const cases = {
    "2027-07-01T09:00": "2027-07-01T13:00",
    "2027-02-01 09:00:00": "2027-02-01T14:00",
    "2027-02-01T09:00:00+01:00": "2027-02-01T08:00",
    "2027-02-01T09:00Z": "2027-02-01T09:00",
    "2027-02-01": "2027-02-01T14:00",
    "15:30": "2027-01-04T20:30",
    "4:00": "2027-01-05T09:00",
    "12am": "2027-01-05T05:00",
    "Tomorrow 9pm": "2027-01-06T02:00",
    "in 90 minutes": "2027-01-04T11:30",
    friday: "2027-01-08T14:00",
    "Monday 8:30": "2027-01-11T13:30",
    "3d": "2027-01-07T10:00",
  };
  for (const [text, utc] of Object.entries(cases)) assert.equal(parseWhen(hub, text, "when"), `${utc}:00.000Z`, text);
  for (const text of ["9", "01/02/2027", "25:00", "2027-02-30", "soon", "+275760-01-01T00:00Z"]) {
    assert.throws(() => parseWhen(hub, text, "when"), /Cannot read when/, text);
  }
});

Deno.test("a one-off reminder is due from its time until acknowledged, however often it is read", async () => {
  const { call, wait } = testHub();
  const { id } = await call("set_reminder", { message: "Call back", due_at_iso: "2h" });
  const due = async () => (await call("session_digest", {})).due_reminders.length;
  assert.equal(await due(), 0);
  wait(2 * HOUR);
  assert.deepEqual([await due(), await due()], [1, 1]);
  await call("settle_reminder", { reminder_id: id, action: "acknowledge" });
  assert.equal(await due(), 0);
});

Deno.test("a daily reminder keeps its local hour across a change to summer time", async () => {
  const { hub, call, wait } = testHub();
  await call("set_time_zone", { time_zone: "europe/oslo" });
  const { id } = await call("set_reminder", { message: "Stand up", kind: "daily", due_at_iso: "2027-03-26T09:00" });
  const firstSeen = [];
  for (wait(80 * DAY); firstSeen.length < 4; wait(HOUR)) {
    if (!dueReminders(hub).length) continue;
    firstSeen.push(hub.now().toISOString().slice(5, 13));
    await call("settle_reminder", { reminder_id: id, action: "acknowledge" });
  }
  assert.deepEqual(firstSeen, ["03-26T08", "03-27T08", "03-28T07", "03-29T07"]);
  await fails(call("set_time_zone", { time_zone: "Mars/Base" }), "invalid", /Mars\/Base/);
});

Deno.test("a random reminder comes on some days, and never before 9", async () => {
  const { hub, call, wait } = testHub();
  await call("set_reminder", { message: "Stretch", kind: "random" });
  hub.store.run("UPDATE reminders SET id = 'fixed'");
  const days = new Set();
  for (let hours = 0; hours < 90 * 24; hours += 3, wait(3 * HOUR)) {
    if (!dueReminders(hub).length) continue;
    assert.ok(hub.now().getUTCHours() >= 9);
    days.add(hub.now().toISOString().slice(0, 10));
  }
  assert.ok(days.size > 15 && days.size < 45, `${days.size} of 90 days`);
});

Deno.test("a session reminder reaches its own project's agents, until its thread ends", async () => {
  const { call, start } = testHub();
  const thread_id = await start("Work");
  await call("set_reminder", { message: "Use staging", kind: "session", thread_id });
  const due = async (project_slug: string) => (await call("session_digest", { project_slug })).due_reminders.length;
  assert.deepEqual([await due("app"), await due("other")], [1, 0]);
  await call("mark_done", { thread_id });
  assert.equal(await due("app"), 0);
});

Deno.test("nudges are opt-in, at most daily, never at night, and only when something is stale", async () => {
  const { hub, call, start, wait } = testHub();
  const sent: string[] = [];
  const pass = async (hours: number, status = 200) => {
    for (let hour = 0; hour < hours; hour++, wait(HOUR)) {
      await nudgeIfDue(
        hub,
        (_, { body }) =>
          Promise.resolve(new Response(null, { status })).finally(() =>
            sent.push(`${hub.now().getUTCHours()} ${body}`)
          ),
      );
    }
  };
  const thread_id = await start("Old work");
  await pass(5 * 24);
  await call("set_nudges", { service: "openclaw", url: "http://127.0.0.1:1/hooks/wake", token: "hook-token" });
  await call("keep_thread", { thread_id });
  await pass(3 * 24);
  assert.deepEqual(sent, []);
  await pass(2 * 24, 500);
  assert.deepEqual(sent.map((line) => parseInt(line)), [11, 10]);
  assert.match(sent[0]!, /\{"text":"\\"Old work\\" is waiting.*"mode":"now"\}/);
  const settings = JSON.stringify(await call("get_settings", {}));
  assert.match(settings, /answered 500/);
  assert.doesNotMatch(settings, /hook-token|hooks\/wake/);
  await fails(
    call("set_nudges", { service: "webhook", url: "http://192.0.2.1/x", token: "t" }),
    "invalid",
    /plain http/,
  );
});
