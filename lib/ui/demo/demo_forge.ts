import { DAY, isoAfter } from "../../base/time.ts";

/** The demo's one repository. Its host name is reserved, and can never resolve. */
export const DEMO_REPOSITORY = "https://git.example/alice/storefront";

const USERS = { alice: { login: "alice", id: 1 }, bob: { login: "bob", id: 2 }, carol: { login: "carol", id: 3 } };

/** A Gitea in memory. The demo's Hub sends it every request that is meant for any forge. */
export interface DemoForge {
  fetch: typeof fetch;
  /** Opens the issue with this number, or edits it. */
  write(number: number, author: keyof typeof USERS, title: string, body: string): void;
  comment(number: number, author: keyof typeof USERS, body: string): void;
  /** Gives bob write access, after which edits are held for review. */
  share(): void;
}

/** An empty forge on the given clock. */
export function demoForge(now: () => Date): DemoForge {
  const issues = new Map<number, { created_at: string }>();
  const writers = [USERS.alice];
  const comments = new Map<number, object[]>();
  const created_at = isoAfter(now(), -400 * DAY);

  function answer(path: string): unknown {
    const [, number, below] = /^\/issues\/(\d+)(\/comments)?$/.exec(path) ?? [];
    if (number) return below ? comments.get(Number(number)) ?? [] : issues.get(Number(number));
    return { "": { created_at }, "/issues": [...issues.values()], "/assignees": writers }[path];
  }

  return {
    fetch(input, init) {
      const { url, method } = new Request(input, init);
      const [, path] = url.split("?")[0]!.split("git.example/api/v1/repos/alice/storefront");
      const found = method === "GET" && path !== undefined && answer(path);
      if (found) return Promise.resolve(Response.json(found));
      return Promise.reject(new Error("the demo contacts no forge"));
    },
    write(number, author, title, body) {
      const updated_at = now().toISOString();
      const names = { id: number, number, html_url: `${DEMO_REPOSITORY}/issues/${number}`, user: USERS[author] };
      const created_at = issues.get(number)?.created_at ?? updated_at;
      const issue = { ...names, title, body, state: "open", created_at, updated_at };
      issues.set(number, issue);
    },
    comment(number, author, body) {
      const earlier = comments.getOrInsert(number, []);
      const html_url = `${DEMO_REPOSITORY}/issues/${number}`;
      earlier.push({ id: earlier.length, body, html_url, user: USERS[author], created_at: now().toISOString() });
    },
    share: () => void writers.push(USERS.bob),
  };
}
