import type { Child } from "hono/jsx";
import { numeral } from "../labels.ts";
import { withQuery } from "../paths.ts";
import type { Html, Visit } from "../visit.ts";

/** One of a row of links. */
export interface Tab {
  label: string;
  href: string;
  current?: boolean;
  count?: number;
}

/** Links to the views of one page. */
export function Tabs({ label, tabs, class: look = "tabs" }: { label: string; tabs: Tab[]; class?: string }): Html {
  return (
    <nav class={look} aria-label={label}>
      {tabs.map(({ label, href, current, count }) => (
        <a href={href} aria-current={current ? "page" : undefined}>
          <span>{label}</span>
          {count !== undefined && <span class="count">{numeral(count)}</span>}
        </a>
      ))}
    </nav>
  );
}

/** A part of a page under a small heading. */
export function Group({ title, children }: { title: string; children?: Child }): Html {
  return (
    <section class="group" data-key={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** What stands in for an empty list. */
export function Empty({ title, children }: { title: string; children?: Child }): Html {
  return (
    <div class="empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

/** The rows of a long list that a request asks for. */
export function pageOf({ query }: Visit, limit: number): { limit: number; offset: number } {
  const page = /^[1-9]\d{0,6}$/.test(query.page ?? "") ? Number(query.page) : 1;
  return { limit, offset: (page - 1) * limit };
}

/** Links to the neighbouring pages of a long list. */
export function Pager({ visit, limit, total }: { visit: Visit; limit: number; total: number }): Html | null {
  const { offset } = pageOf(visit, limit);
  const [page, last] = [offset / limit + 1, Math.max(1, Math.ceil(total / limit))];
  if (page === 1 && last === 1) return null;
  const to = (page: number) => withQuery(visit.here.split("?")[0]!, { ...visit.query, page: page > 1 ? page : 0 });
  return (
    <nav class="pager" aria-label="Pages">
      <span>Page {numeral(page)} of {numeral(last)}</span>
      {page > 1 && <a class="button small" rel="prev" href={to(Math.min(page - 1, last))}>Previous</a>}
      {page < last && <a class="button small" rel="next" href={to(page + 1)}>Next</a>}
    </nav>
  );
}
