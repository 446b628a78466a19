// Which commands are work. A command that no rule covers is not.

/** How a family of programs takes its options. Lists are split by spaces. */
interface Family {
  programs: string;
  /** Options that take a value. Those under `folder` and a rule's `output` need no repeating. */
  valued?: string;
  /** Options that name the folder to work in. */
  folder?: string;
  /** Options under which nothing in the project changes. `--help` and `--dry-run` are always among them. */
  unless?: string;
  rules: readonly Rule[];
}

/** One way in which a family changes things. The first that fits decides. */
export interface Rule {
  id: string;
  /** Subcommands, split by commas. */
  verbs?: string;
  /** One of these options must be there. */
  when?: string;
  unless?: string;
  /** There must be an operand after the subcommand: `npm install x`, but not `npm install`. */
  named?: boolean;
  /**
   * Which operands it changes: `existing` are those that are files, and `patched` the files in the patch that it is
   * given. Without this or `output`, it changes the folder that it runs in.
   */
  changes?: "all" | "last" | "after-first" | "after-script" | "existing" | "patched";
  /** Options whose value is the file that it writes. */
  output?: string;
}

const dependency = (verbs: string, named = true): Rule => ({ id: "dependency", verbs, named });
const migration = (verbs: string): Rule => ({ id: "migration", verbs, unless: "--check --plan --sql --pretend" });
const scaffold = (verbs: string): Rule => ({ id: "scaffold", verbs });
/** It makes the folder that it is given, or else fills the one that it runs in. */
const newProject = (
  verbs: string,
): Rule[] => [{ id: "scaffold", verbs, named: true, changes: "last" }, scaffold(verbs)];

const NODE_PACKAGES: Family = {
  programs: "pnpm yarn bun",
  valued:
    "-F --workspace --filter --tag --registry --omit --include --loglevel --cache --reporter --network-timeout --cpu --os",
  folder: "-C --prefix --dir --cwd",
  unless: "-g --global --no-save",
  rules: [
    dependency("add, install, i, remove, rm, uninstall, un, pkg set, pkg delete, version"),
    dependency("update, upgrade, up, audit fix", false),
    { id: "scaffold", verbs: "create", named: true, changes: "last" },
    scaffold("init"),
  ],
};

/** The rules whose work leaves the files as they were, and so leaves nothing unsaved in them. */
export const LEAVE_FILES_ALONE: readonly string[] = ["git-commit", "git-push", "publish"];

/** The table. */
export const FAMILIES: readonly Family[] = [
  { programs: "rm rmdir unlink shred trash", rules: [{ id: "delete", changes: "all" }] },
  { programs: "touch mkdir truncate", valued: "-m -d -t -r -s", rules: [{ id: "write", changes: "all" }] },
  { programs: "tee sponge ed", rules: [{ id: "write", changes: "all" }] },
  { programs: "mv", valued: "-S", rules: [{ id: "move", changes: "all" }] },
  {
    programs: "cp ln install",
    valued: "-m -o -g -S",
    rules: [{ id: "copy", output: "-t --target-directory" }, { id: "copy", changes: "last" }],
  },
  {
    programs: "rsync scp",
    valued: "-e -i --exclude --include",
    unless: "-n",
    rules: [{ id: "copy", changes: "last" }],
  },
  { programs: "chmod", rules: [{ id: "write", changes: "after-first" }] },
  { programs: "dd", rules: [{ id: "write", output: "--of" }] },
  { programs: "sort", rules: [{ id: "write", output: "-o --output" }] },
  {
    programs: "sed gsed",
    valued: "-e -f --expression --file",
    rules: [{ id: "edit-in-place", when: "-i -I --in-place", changes: "after-script" }],
  },
  {
    programs: "perl ruby",
    valued: "-e -E -I -M -m -r",
    rules: [{ id: "edit-in-place", when: "-i", changes: "after-script" }],
  },
  {
    programs: "awk gawk",
    valued: "-i -f -v -F",
    rules: [{ id: "edit-in-place", when: "-i", changes: "after-script" }],
  },
  { programs: "sd", unless: "-p --preview", rules: [{ id: "edit-in-place", changes: "existing" }] },
  { programs: "yq", rules: [{ id: "edit-in-place", when: "-i --inplace", changes: "last" }] },
  { programs: "ast-grep sg", rules: [{ id: "edit-in-place", when: "-U --update-all" }] },
  { programs: "patch", folder: "-d --directory", valued: "-p -i", rules: [{ id: "patch", changes: "patched" }] },
  {
    programs: "curl",
    valued: "-X -H -d -u -F -w -A -b",
    rules: [{ id: "download", output: "-o --output" }, { id: "download", when: "-O --remote-name" }],
  },
  {
    programs: "wget",
    folder: "-P --directory-prefix",
    unless: "--spider",
    rules: [{ id: "download", output: "-O --output-document" }, { id: "download", named: true }],
  },
  {
    programs: "tar",
    valued: "-f",
    folder: "-C --directory",
    unless: "-O",
    rules: [{ id: "unpack", when: "-x --extract" }, {
      id: "unpack",
      verbs: "xf, xzf, xvf, xvzf, xzvf, zxvf, xjf, xJf",
    }],
  },
  { programs: "unzip", folder: "-d", unless: "-l -p -t -v -Z", rules: [{ id: "unpack", named: true }] },
  {
    programs: "git",
    valued: "-c -m -F -b -B --message --source --git-dir",
    folder: "-C --work-tree",
    unless: "-h --show-current-patch",
    rules: [
      { id: "git-commit", verbs: "commit" },
      { id: "git-push", verbs: "push", unless: "-n" },
      {
        id: "git-history",
        verbs: "rebase, merge, cherry-pick, revert, am, filter-branch, filter-repo",
        unless: "--abort --quit",
      },
      { id: "patch", verbs: "apply", unless: "--check --stat --numstat --summary", changes: "patched" },
      { id: "git-discard", verbs: "reset", when: "--hard --merge --keep" },
      { id: "git-discard", verbs: "clean", unless: "-n -X" },
      { id: "git-discard", verbs: "checkout", changes: "existing" },
      { id: "git-discard", verbs: "checkout ." },
      { id: "git-discard", verbs: "checkout", when: "-- --ours --theirs -f --force" },
      { id: "git-discard", verbs: "restore", unless: "-S --staged", changes: "all" },
      { id: "git-discard", verbs: "restore", when: "-W --worktree", changes: "all" },
      { id: "delete", verbs: "rm", unless: "-n", changes: "all" },
      { id: "move", verbs: "mv", unless: "-n", changes: "all" },
      dependency("submodule add, subtree add"),
    ],
  },
  {
    programs: "gh glab tea",
    valued: "-R --repo -t --title -b --body",
    rules: [{
      id: "publish",
      verbs: "pr create, pr merge, mr create, mr merge, pulls create, pulls merge, release create",
    }],
  },
  { ...NODE_PACKAGES, programs: "npm", valued: `-w ${NODE_PACKAGES.valued}` },
  NODE_PACKAGES,
  { programs: "deno", rules: [dependency("add, remove"), ...newProject("init")] },
  {
    programs: "cargo",
    rules: [dependency("add, remove, rm"), dependency("update", false), ...newProject("new, init")],
  },
  { programs: "go", folder: "-C", rules: [dependency("get"), dependency("mod init, mod edit, mod tidy", false)] },
  {
    programs: "uv poetry pdm",
    folder: "-C --directory --project",
    rules: [dependency("add, remove"), dependency("update", false), ...newProject("init, new")],
  },
  { programs: "pipenv", rules: [dependency("install, uninstall")] },
  { programs: "bundle composer", rules: [dependency("add, require, remove"), dependency("update", false)] },
  { programs: "dart flutter", rules: [dependency("pub add, pub remove"), ...newProject("create")] },
  {
    programs: "dotnet",
    rules: [dependency("add, remove"), migration("ef migrations add, ef database update")],
  },
  { programs: "prisma", rules: [migration("migrate dev, migrate deploy, migrate reset, db push, db pull")] },
  { programs: "alembic", valued: "-c -x -n", rules: [migration("upgrade, downgrade, revision")] },
  { programs: "flask", valued: "--app", rules: [migration("db upgrade, db downgrade, db migrate")] },
  { programs: "manage.py django django-admin", rules: [migration("migrate, makemigrations"), scaffold("startapp")] },
  { programs: "rails rake", rules: [migration("db:migrate, db:rollback"), scaffold("generate, g, destroy")] },
  {
    programs: "artisan",
    rules: [
      migration("migrate, migrate:rollback, migrate:fresh, make:migration"),
      scaffold("make:model, make:controller"),
    ],
  },
  { programs: "drizzle-kit", rules: [migration("generate, migrate, push")] },
  { programs: "knex", rules: [migration("migrate:make, migrate:latest, migrate:up, migrate:down, migrate:rollback")] },
  { programs: "typeorm", rules: [migration("migration:generate, migration:run, migration:revert")] },
  { programs: "sequelize sequelize-cli", rules: [migration("db:migrate, migration:generate")] },
  { programs: "diesel sqlx", rules: [migration("migration run, migration generate, migrate run, migrate add")] },
  { programs: "supabase", rules: [migration("migration new, migration up, db push")] },
  { programs: "mix", rules: [migration("ecto.migrate, ecto.rollback, ecto.gen.migration")] },
  { programs: "ng nx nest", rules: [scaffold("generate, g, add")] },
  {
    programs: "create-next-app create-vite create-react-app",
    rules: [{ id: "scaffold", named: true, changes: "last" }],
  },
  { programs: "shadcn", rules: [scaffold("add, init")] },
];
