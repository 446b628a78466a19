/** One thing that doctor looked at. Only `fail` makes it exit with status 1. */
export interface Finding {
  subject: string;
  status: "ok" | "info" | "warn" | "fail";
  detail: string;
  /** What to do about it, where the detail does not say. */
  fix?: string;
}

/** A finding, before it is given its subject. */
export type Verdict = Omit<Finding, "subject">;

/** Gives verdicts their subject. */
export function about(subject: string, verdicts: Verdict[]): Finding[] {
  return verdicts.map((verdict) => ({ subject, ...verdict }));
}
