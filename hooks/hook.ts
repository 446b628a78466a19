// The hook as a program of its own, which the launcher starts for `guard hook`. Deno reads every module that an entry
// point could import before it runs any, and from `main.ts` that is the whole product.
import { runHook } from "./entry.ts";

await runHook(Deno.args.slice(2));
