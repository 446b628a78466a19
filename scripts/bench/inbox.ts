// The forge inbox, through a running `adhd-hub serve` and a stand-in for GitHub on loopback.
import { readBody } from "../../lib/forge/body/read_body.ts";
import { writeBody } from "../../lib/forge/body/write_body.ts";
import { FakeGitHub, forgeEnv, GITHUB_TOKEN } from "../../tests/support/fake_github.ts";
import { Machine } from "../../tests/support/program.ts";
import { median, ms, type Row, timeEach } from "./measure.ts";

const ISSUES = 1000;
const PAGES = ISSUES / 100;
const ROUNDS = 5;
const GITHUB_LIMIT = 65_536;

/** Pieces that make bodies which are ordinary, or hard on a Markdown parser. */
const PIECES: Record<string, string> = {
  tracker:
    "### Design\nSome *prose* with a [link](https://x.test) and `code`.\n\n- one\n- two\n\n```ts\nlet a;\n```\n\n",
  headings: "## Goal\n## Next\n**Focus**\n",
  "open comments": "a <!-- ",
  "closed comments": "<!-- a -->\n\n",
  "status markers": "<!-- adhd-hub:status:start -->\n",
  "list items": "- [ ] a\n",
  "nested lists": "- a\n  - b\n    - c\n",
  "nested quotes": "> ",
  "lazy quotes": "> a\nb\n",
  rules: "a\n---\n",
  brackets: "[a]: [(",
  backticks: "` `` ",
  stars: "**",
  spaces: " ",
};

async function timed<T>(work: () => Promise<T>): Promise<[number, T]> {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

function openIssues(github: FakeGitHub): void {
  for (let n = 0; n < ISSUES; n++) {
    const body = writeBody({
      goal: `Customers can export report ${n} as a spreadsheet without the request timing out`,
      focus: `Streaming rows from the query in src/reports/export_${n}.ts`,
      next_steps: ["Add a test with 100,000 rows", "Handle a cancelled download", "Update the help page"],
      resume_step: `Run the export test, and fix the encoding of column ${n % 40}`,
    });
    github.open(`[ADHD] Stream the export of report ${n}`, body);
  }
}

async function importOnce() {
  const github = new FakeGitHub();
  await using forge = github.serve();
  using machine = new Machine();
  await using hub = await machine.serve({ env: { ...forgeEnv(forge.url), ADHD_HUB_FORGE_INBOX_CRON: "0 0 29 2 *" } });
  openIssues(github);
  const [forgeTime] = await timed(async () => {
    for (let page = 1; page <= PAGES; page++) {
      const headers = { authorization: `token ${GITHUB_TOKEN}` };
      await (await fetch(`${forge.url}/repos/o/r/issues?per_page=100&page=${page}`, { headers })).bytes();
    }
  });
  const [total, { counts }] = await timed(() => hub.call("import_inbox"));
  if (counts.imported !== ISSUES) throw new Error(`Cannot time the import: it made ${counts.imported} threads`);
  github.log = [];
  const [quiet, again] = await timed(() => hub.call("import_inbox"));
  const writes = github.writes.length + ISSUES - again.counts.unchanged;
  return { beyondForge: total - forgeTime, quiet, requests: github.log.length, writes };
}

async function tooLarge(): Promise<Row> {
  const github = new FakeGitHub();
  github.open("[ADHD] Huge", "a".repeat(2_000_000));
  await using forge = github.serve();
  using machine = new Machine();
  const [time, { issues: [row] }] = await timed(() => machine.json(["inbox", "import"], { env: forgeEnv(forge.url) }));
  const measured = `${row.outcome} (${row.reason}) in ${ms(time)}, whole command`;
  return {
    what: "A body of 2,000,000 characters",
    measured,
    target: "skipped with a reason",
    met: row.reason === "too_large",
  };
}

async function parsing(): Promise<Row> {
  const results = [];
  for (const [name, piece] of Object.entries(PIECES)) {
    const [small, large] = [1, 10].map((times) => `## Next\n${piece.repeat(times * GITHUB_LIMIT / piece.length)}x`);
    const times = await timeEach({ small: () => readBody(small!), large: () => readBody(large!) }, 7);
    // Below a millisecond, a ratio is noise.
    results.push({ name, time: times.small, growth: times.large / Math.max(times.small, 1) });
  }
  const slowest = results.toSorted((a, b) => b.time - a.time)[0]!;
  const steepest = results.toSorted((a, b) => b.growth - a.growth)[0]!;
  return {
    what: "Parsing a 65,536-character body",
    measured: `${ms(results[0]!.time)} for a tracker, at worst ${ms(slowest.time)} (${slowest.name}); ` +
      `ten times the size takes at most ${steepest.growth.toFixed(0)}x (${steepest.name})`,
    target: "linear: under 30x, where quadratic is 100x",
    met: steepest.growth < 30,
  };
}

/** Times imports, quiet polls and the parser. */
export async function run(): Promise<Row[]> {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push(await importOnce());
  const beyondForge = median(rounds.map((round) => round.beyondForge));
  const requests = Math.max(...rounds.map((round) => round.requests));
  const writes = Math.max(...rounds.map((round) => round.writes));
  return [
    {
      what: "Importing 1,000 new issues",
      measured: `${ms(beyondForge)} beyond the forge's own time`,
      target: "under 1 s",
      met: beyondForge < 1000,
    },
    {
      what: "A quiet poll of 1,000 issues",
      measured: `${requests} requests for ${PAGES} pages, ${writes} writes, ${
        ms(median(rounds.map(({ quiet }) => quiet)))
      }`,
      target: "one request a page, no writes",
      met: requests === PAGES && writes === 0,
    },
    await parsing(),
    await tooLarge(),
  ];
}
