import { Copyable, Hidden, Labelled } from "../parts/controls.tsx";
import { Brand } from "../parts/frame.tsx";
import type { Page } from "../visit.ts";

/** The sign-in page: one button for a good one-time code, or else the two other ways in. */
export function signInPage({ code, next, problem }: { code?: string; next?: string; problem?: string }): Page {
  const body = (
    <>
      <Brand />
      <form class="card stack" method="post" action="/ui/sign-in" data-native="sign-in">
        <h1>{code ? "Welcome back" : "Sign in"}</h1>
        <Hidden values={{ code, next }} />
        {problem && <p class="callout" role="alert">{problem}</p>}
        {code ? <p class="hint">This link signs in one browser, once.</p> : (
          <>
            <p class="hint">For a link that signs you in, run this in a terminal:</p>
            <Copyable text="adhd-hub open" />
            <Labelled label="Or paste the owner's token">
              <input name="token" type="password" autocomplete="current-password" required />
            </Labelled>
          </>
        )}
        <button type="submit" class="button primary" autofocus={Boolean(code)}>Sign in</button>
      </form>
    </>
  );
  return { title: "Sign in", body };
}
