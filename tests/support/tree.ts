import { dirname } from "node:path";

/** Writes files under a folder. A name that ends in `/` is an empty folder. */
export function writeTree(root: string, files: Record<string, string | Uint8Array>) {
  for (const [name, content] of Object.entries(files)) {
    Deno.mkdirSync(dirname(`${root}/${name}x`), { recursive: true });
    if (name.endsWith("/")) continue;
    Deno.writeFileSync(`${root}/${name}`, typeof content === "string" ? new TextEncoder().encode(content) : content);
  }
}

/** Every name under a folder, with each file's mode and bytes and each link's target. */
export function snapshot(root: string, skipped: string[] = [], folder = ""): Record<string, string> {
  return Object.fromEntries([...Deno.readDirSync(`${root}/${folder}`)].flatMap(({ name, isDirectory, isSymlink }) => {
    const [key, path] = [folder + name, `${root}/${folder}${name}`];
    if (skipped.includes(key)) return [];
    if (isDirectory) return [[key, "folder"], ...Object.entries(snapshot(root, skipped, `${key}/`))];
    if (isSymlink) return [[key, `link to ${Deno.readLinkSync(path)}`]];
    return [[key, `${Deno.statSync(path).mode} ${new TextDecoder("latin1").decode(Deno.readFileSync(path))}`]];
  }));
}
