import assert from "node:assert/strict";
import * as fc from "fast-check";
import { testHub } from "../../../tests/support/test_hub.ts";
import { HOUR } from "../../base/time.ts";

function searchable() {
  const hub = testHub();
  const titles = async (query: string, more = {}) =>
    (await hub.call("search_work", { query, ...more })).hits.map(({ title }) => title);
  return { ...hub, titles };
}

Deno.test("search matches words in any order, across fields and notes, in the ways people type them", async () => {
  const { call, start, titles } = searchable();
  const thread_id = await start("Authentication retries", {
    goal: "Café Müller's Straße works",
    next_steps: ["Call refreshToken in GitHub"],
  });
  await call("upsert_progress", { thread_id, content: "Saw ERR_42 while optimising" });
  await call("upsert_progress", {
    thread_id,
    content: "修复登录页面的跳转。ログイン画面を直す。로그인을 고치기. Проверить Кэш",
  });
  await start("Unrelated", { content: "nothing here" });
  const found = [
    "retries authentication",
    "retry cafe err_42",
    "auth",
    "authentica",
    "authenticated retrying",
    "authentcation",
    "autehntication",
    "athentication",
    "authenticationn",
    "xuthentication",
    "CAFÉ muller strasse",
    "refresh token",
    "refreshtoken",
    "RefreshToken",
    "github",
    "optimizing",
    "登录",
    "跳转 页面",
    "登",
    "画面",
    "ﾛｸﾞｲﾝ",
    "로그인",
    "кэш",
    "where are the retries?",
  ];
  for (const query of found) assert.deepEqual(await titles(query), ["Authentication retries"], query);
  for (const query of ["retries nothing", "authxxtication", "登出", "err_43", ""]) {
    assert.deepEqual(await titles(query), [], query);
  }
});

Deno.test("titles rank above fields and notes, exact words above prefixes, and recent above old", async () => {
  const { start, wait, titles, call } = searchable();
  const threads: [string, object][] = [["Cache old", {}], ["Cache new", {}], ["Cachet", {}], ["In goal", {
    goal: "cache",
  }], ["In note", { content: "a cache note" }]];
  for (const [title, more] of threads) {
    await start(title, more);
    wait(HOUR);
  }
  assert.deepEqual(await titles("cache"), ["Cache new", "Cache old", "Cachet", "In goal", "In note"]);
  const { hits, omitted } = await call("search_work", { query: "cache note", limit: 1 });
  assert.deepEqual([hits[0]?.snippet, omitted], ["a cache note", 0]);
  assert.equal((await call("search_work", { query: "cache", limit: 2 })).omitted, 3);
});

Deno.test("a prefix with very many completions still finds them all", async () => {
  const { start, titles } = searchable();
  await start("Filler", { content: Array.from({ length: 100 }, (_, n) => `pre${n}`).join(" ") });
  await start("Prezzo target");
  assert.deepEqual(await titles("pre target"), ["Prezzo target"]);
});

Deno.test("the index follows edits, completion and erasure", async () => {
  const { start, titles, call, hub } = searchable();
  const thread_id = await start("Alpha", { content: "keepme" });
  await call("edit_thread", { thread_id, title: "Omega", content: "token sekretvalue" });
  assert.deepEqual([await titles("alpha"), await titles("omega keepme")], [[], ["Omega"]]);
  await call("mark_done", { thread_id });
  assert.deepEqual([await titles("omega"), await titles("omega", { include_done: true })], [[], ["Omega"]]);
  const { notes } = await call("read_thread", { thread_id });
  await call("forget", { thread_id, note_id: notes[0]!.id });
  assert.deepEqual([
    await titles("sekretvalue", { include_done: true }),
    await titles("keepme", { include_done: true }),
  ], [[], ["Omega"]]);
  await call("forget", { thread_id });
  assert.deepEqual(hub.store.column("SELECT word FROM search_words"), []);
});

Deno.test("any text is safe to store and to search for, and a title finds its own thread", async () => {
  const syntax = fc.constantFrom(
    '"',
    "*",
    "AND",
    "OR",
    "NOT",
    "NEAR(",
    "^",
    ":",
    "-",
    "(",
    ")",
    "'",
    "\\",
    "\0",
    "%",
    "_",
    "=",
    " ",
    "a",
    "\ud800",
    "㈱",
    "ﬁ",
    "½",
    "İ",
    "\u0301",
  );
  const text = fc.oneof(
    fc.string({ unit: syntax, maxLength: 12 }),
    fc.string({ unit: "binary", maxLength: 12 }),
    fc.string({ unit: "grapheme", maxLength: 12 }),
  );
  const { call, start } = searchable();
  await fc.assert(
    fc.asyncProperty(text, async (query) => {
      const thread_id = await start(`needle ${query}`, { content: query });
      await call("check_overlap", { query });
      await call("search_work", { query });
      const { hits } = await call("search_work", { query: `needle ${query}` });
      assert.deepEqual(hits.map((hit) => hit.thread_id), [thread_id]);
      await call("mark_done", { thread_id });
    }),
    { seed: 11, numRuns: 500 },
  );
});

Deno.test("a long thread's old notes are found and erased, and its live document stays small", async () => {
  const { call, start, titles, hub } = searchable();
  const thread_id = await start("Long haul", { content: "Oldest sekretvalue" });
  const fill = (from: number) =>
    call("upsert_progress", { thread_id, content: Array.from({ length: 150 }, (_, n) => `id${from + n}x`).join(" ") });
  for (let from = 0; from < 3_000; from += 150) await fill(from);
  await call("upsert_progress", { thread_id, content: `Newest ${"\u0301\u0316".repeat(100_000)}` });
  assert.ok(hub.store.value<number>("SELECT length(note_terms) FROM search_documents")! < 4_000);
  for (const query of ["oldest", "haul newest id1500x oldest", "sekretvlaue", "sekret"]) {
    assert.deepEqual(await titles(query), ["Long haul"], query);
  }
  assert.deepEqual(await titles("oldest absent"), []);
  assert.equal((await call("search_work", { query: "oldest" })).hits[0]?.snippet, "Oldest sekretvalue");
  await call("forget", { thread_id, note_id: (await call("read_thread", { thread_id })).notes.at(-1)!.id });
  assert.deepEqual([await titles("sekretvalue"), await titles("id7x")], [[], ["Long haul"]]);
  await call("forget", { thread_id });
  assert.deepEqual(hub.store.column("SELECT word FROM search_words"), []);
});
