import assert from "node:assert/strict";
import { dataDir } from "./folders.ts";
import { pathWithin, resolvePath, selfAndAncestors } from "./paths.ts";

Deno.test("paths resolve and nest as text", () => {
  assert.equal(resolvePath("/a/b", "../c/./d//"), "/a/c/d");
  assert.equal(resolvePath("/a", "/../x"), "/x");
  assert.equal(resolvePath("/a", "/c:/Users/me"), "C:/Users/me");
  assert.deepEqual([...selfAndAncestors("/a/b")], ["/a/b", "/a", "/"]);
  assert.deepEqual([pathWithin("/a", "/a/b"), pathWithin("/a", "/a"), pathWithin("/a", "/ab")], ["b", "", undefined]);
});

Deno.test("the data folder follows each platform's convention", () => {
  const HOME = "/home/me";
  assert.equal(dataDir({ HOME, XDG_DATA_HOME: "relative" }, "linux"), "/home/me/.local/share/adhd-hub");
  assert.equal(dataDir({ HOME, XDG_DATA_HOME: "/data" }, "linux"), "/data/adhd-hub");
  assert.equal(dataDir({ HOME }, "darwin"), "/home/me/Library/Application Support/adhd-hub");
  assert.equal(dataDir({ LOCALAPPDATA: "C:/Local" }, "windows"), "C:/Local/adhd-hub");
  assert.equal(dataDir({ HOME, ADHD_HUB_DATA_DIR: "~/hub" }, "linux"), "/home/me/hub");
  assert.throws(() => dataDir({}, "linux"), /HOME is not set/);
});
