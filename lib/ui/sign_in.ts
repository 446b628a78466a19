import { type Context, Hono } from "hono";
import { Failure } from "../base/failure.ts";
import { HTTP_STATUS } from "../base/http_status.ts";
import type { Hub } from "../hub/context.ts";
import { formOf } from "./forms.ts";
import { signInPage } from "./pages/sign_in.tsx";
import { documentOf } from "./parts/frame.tsx";
import { ownPath } from "./paths.ts";
import { codeIsGood, type Sessions, spendCode, SPENT_CODE } from "./sessions.ts";

/** The routes that sign a browser in and out. */
export function signInRoutes(hub: Hub, sessions: Sessions, checkOwnerToken: (token: string, c: Context) => void): Hono {
  return new Hono()
    // Only the button uses a code up: a link preview or a prefetch gets this far and no further.
    .get("/ui/sign-in", async (c) => {
      const { code, next } = c.req.query();
      if (await sessions.signedIn(c)) return c.redirect(ownPath(next), 303);
      const spent = code !== undefined && !codeIsGood(hub, code);
      return c.html(documentOf(signInPage(spent ? { next, problem: SPENT_CODE } : { next, code })));
    })
    .post("/ui/sign-in", async (c) => {
      const { code, token = "", next } = await formOf(c);
      try {
        if (code) spendCode(hub, code);
        else checkOwnerToken(token.trim(), c);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        const page = signInPage({ next, problem: error.message });
        return c.html(documentOf(page), HTTP_STATUS[error.code]);
      }
      await sessions.start(c);
      return c.redirect(ownPath(next), 303);
    })
    .post("/ui/sign-out", async (c) => {
      await sessions.end(c);
      return c.redirect("/ui/sign-in", 303);
    });
}
