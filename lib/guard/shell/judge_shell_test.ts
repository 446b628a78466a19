import assert from "node:assert/strict";
import * as fc from "fast-check";
import { APP, memoryWorkspace } from "../../../tests/support/memory_guard.ts";
import { judgeShell } from "./judge_shell.ts";
import { FAMILIES } from "./rules.ts";

const workspace = memoryWorkspace({
  ".gitignore": "dist/\n/target\n*.log\ncoverage\n",
  "src/kept.ts": "",
  "fix.diff": "--- a/src/kept.ts\n+++ b/src/kept.ts\n@@ -0,0 +1 @@\n+x\n--- /dev/null\n+++ b/new file.ts\t\n",
});
const workOf = (command: string) => judgeShell(command, APP, workspace).work;
const lines = (text: string) => text.trim().split("\n").map((line) => line.trim().replaceAll("⏎", "\n"));

const NOT_WORK = {
  "reads, searches, tests, builds and unknown commands": `
    cat src/a.ts | head -20
    rg -n "rm -rf" --glob '!dist' | sort | uniq -c
    sed -n '1,40p' src/a.ts
    sed -e 's/-i//' src/a.ts
    awk '$3 > 5 { print }' data.csv
    perl -Ilib -MList::Util -ne 'print' a.pl
    find . -name '*.ts' -exec grep -l foo {} +
    git ls-files | xargs wc -l
    npm test -- --run 2>&1 | tail -30
    npm run build && cargo test && go vet ./... && make -j4
    python -m pytest -x tests/
    python3 -c "import json; print(json.load(open('package.json'))['name'])"
    node -e "console.log(1 > 0)"
    ./scripts/deploy --now
    [[ $a > b ]] && (( 3 > 2 )) && echo yes >&2
    command -v rm; which mv; type cp; man touch
    diff <(sort a.txt) <(sort b.txt)
    curl -fsS -o /dev/null -w '%{http_code}' http://localhost:3000/
    curl -XPOST -dfoo localhost:3000
    wget -qO- https://example.com
    tar -tzf a.tgz; unzip -l a.zip
    bash -n install.sh`,
  "formatters": `
    prettier --write .
    npx prettier --write src/a.ts
    deno fmt
    cargo fmt
    gofmt -w . && ruff format . && black . && npx eslint --fix src`,
  "words that only look like work": `
    grep -rn mkdir src
    git merge-base a b
    git log --grep="git commit"
    git push --dry-run
    git push -n origin main
    ls 2>/dev/null
    echo "rm -rf src > a.ts" # then git commit
    cat <<'EOF'⏎rm -rf src⏎$(touch a)⏎EOF
    git status && git diff --stat && git add -A && git fetch && git stash list
    git checkout -b feature && git switch main && git pull --rebase
    git apply --check fix.patch
    git restore --staged a.ts; git reset HEAD a.ts; git clean -nd
    git commit --help
    git checkout main; git checkout -; git checkout feature/x; git merge --abort; git rebase --abort
    gh pr view 12 && gh pr list && gh issue list --search "[ADHD]"
    npm version; npm audit`,
  "installs and services": `
    npm ci
    npm install
    npm install --omit dev --no-audit
    pnpm install --frozen-lockfile --filter web
    npm install -w web
    npm i -g typescript
    pip install -r requirements.txt; uv sync; bundle install
    docker compose up -d
    python manage.py migrate --check
    prisma migrate status; alembic current`,
  "writes outside the repository": `
    echo x > /tmp/a.ts
    cp src/a.ts /tmp/a.bak
    cd /tmp && mkdir demo && cd demo && npm i x && git commit -am x
    rm -rf ~/.cache/app "$HOME/x" "$TMPDIR/x" \${TMPDIR:-/tmp}/y
    d=$(mktemp -d); cd "$d" && touch a; rm -rf "$d"
    out=/tmp/out.txt; npm test | tee $out
    git -C ../other commit -m x
    npm --prefix /tmp/demo install x
    find /tmp/x -type f | grep old | xargs rm
    find /tmp/x -type f | while read -r f; do rm "$f"; done
    for f in /tmp/*.json; do rm "$f"; done
    tar -xzf a.tgz -C /tmp
    scp a.ts host:app/
    rm .git/index.lock
    python3 - <<'EOF'⏎open('/tmp/out.json', 'w').write('{}')⏎EOF`,
  "files that git ignores": `
    rm -rf dist node_modules target && npm run build
    rm -rf {dist,coverage}
    npm test > test.log 2>&1
    rm -rf dist/* packages/web/coverage
    find . -name __pycache__ -type d -exec rm -rf {} +
    find . -name '*.pyc' -delete`,
  "adhd-hub and the fallback": `
    adhd-hub guard observe . --persistence-unavailable
    adhd-hub setup . --continuity-guard
    adhd-hub export > hub.jsonl
    gh issue create --title "[ADHD] Fix login" --body "## Goal"
    cat > issue.md <<'EOF'⏎## Goal⏎EOF⏎gh issue create -t '[ADHD] x' -F issue.md && rm issue.md`,
};

for (const [title, commands] of Object.entries(NOT_WORK)) {
  Deno.test(`not work: ${title}`, () => {
    for (const command of lines(commands)) assert.equal(workOf(command).size, "none", command);
  });
}

const WORK = {
  "edit-in-place": `
    sed -i 's/a/b/' src/a.ts
    sed -i '' -e 's/a/b/' src/a.ts
    sed -Ei.bak 's/a/b/' src/a.ts
    perl -0pi -e 's/a/b/' src/a.ts
    gawk -i inplace '{ print }' a.csv
    grep -rl foo src | xargs sed -i 's/foo/bar/g'
    sed -i s/a/b/ $(git ls-files '*.ts')
    find src -name '*.ts' -exec sed -i s/a/b/ {} \\;
    find . -name node_modules -prune -o -name '*.ts' -exec sed -i s/a/b/ {} +
    for f in src/*.ts; do sed -i s/a/b/ "$f"; done`,
  redirect: `
    cat > src/a.ts <<EOF⏎x⏎EOF
    echo x >> README.md
    { echo a; echo b; } > notes
    jq . package.json &> "out file.json"
    > empty.txt
    cd /tmp && echo x > ${APP}/a.ts
    (cd /tmp && ls); echo x > a.ts
    pushd /tmp && popd && echo x > ~/app/a.ts`,
  write: `
    echo x | tee a.ts
    touch src/a.ts
    mkdir -p src/new
    chmod +x run.sh
    dd if=/dev/zero of=blob`,
  delete: `
    rm src/a.ts
    find . -delete
    sudo -u dev env FOO=1 timeout 5 /bin/rm -- -a.ts
    bash -lc 'cd src && rm a.ts'
    sh <<'EOF'⏎rm a.ts⏎EOF
    eval "rm a.ts"
    echo "$(rm a.ts)"
    echo \`rm a.ts\`
    if [ -f a.ts ]; then rm a.ts; fi
    ls src/*.bak | xargs -I{} sh -c 'rm {}'
    cd /tmp; cd "$(git rev-parse --show-toplevel)"; rm a.ts
    git rm a.ts`,
  move: "mv a.ts b.ts\nmv src/a.ts /tmp/\ngit mv a b",
  copy: "cp /tmp/a.ts src/\ncp -t src /tmp/a /tmp/b\nln -s ../x y\nrsync -a /tmp/new/ src/",
  download: "curl -sSLo vendor/x.js https://example.com/x.js\nwget https://example.com/x.js",
  unpack: "tar xzf /tmp/a.tgz\ntar -xf /tmp/a.tar -C vendor\nunzip /tmp/a.zip",
  patch: "git apply fix.patch\npatch -p1 < /tmp/fix.patch",
  "whole-file": "apply_patch <<'EOF'⏎*** Begin Patch⏎*** Add File: h.txt⏎+one⏎*** End Patch⏎EOF",
  "inline-script": `
    python3 - <<'EOF'⏎p = 'src/a.py'⏎s = open(p).read()⏎open(p, 'w').write(s.replace('a', 'b'))⏎EOF
    uv run python -c "from pathlib import Path; Path('a.py').write_text('x')"
    python <<EOF⏎for f in files:⏎  f.write_text(fix(f))⏎EOF
    node -e "require('fs').writeFileSync('package.json', '{}')"`,
  "git-commit": `
    git -C . commit
    git add -A && git commit -m "--dry-run"
    GIT_EDITOR=true git -c user.name=x --no-pager commit --amend -n
    git commit -m "$(cat <<'EOF'⏎Fix (it's done)⏎EOF⏎)"`,
  "git-push": "git push\ngit push -u origin HEAD 2>&1 | tail -1",
  "git-history": "git rebase\ngit merge main\ngit cherry-pick abc\ngit revert HEAD",
  "git-discard": "git reset --hard\ngit checkout -- a.ts\ngit checkout .\ngit restore a.ts\ngit clean -fd",
  publish: "gh pr create\ngh pr merge 3 --squash",
  dependency: `
    npm i x
    npm install --save-dev x@1
    pnpm add x
    pnpm add -w x
    pnpm --filter web add x
    yarn workspace web add x
    cargo add x
    go get example.com/x
    go mod tidy
    uv add httpx`,
  migration: `
    prisma migrate dev
    npx -y prisma@latest migrate dev --name init
    pnpm exec prisma db push
    pnpm prisma migrate dev
    alembic upgrade head
    poetry run python -m alembic revision -m x
    python3 manage.py makemigrations
    bundle exec rails db:migrate
    docker compose exec -T web python manage.py migrate`,
  scaffold: "npx create-next-app@latest web\nnpm create vite@latest web\ncargo new crates/x\nbin/rails g model User",
};

for (const [rule, commands] of Object.entries(WORK)) {
  Deno.test(`work: ${rule}`, () => {
    for (const command of lines(commands)) {
      const { size, rule: found } = workOf(command);
      assert.deepEqual([size, found], ["work", rule], command);
    }
  });
}

Deno.test("names the files that a command changes, and no script or source", () => {
  const { files } = workOf(`cd src && sed -i 's/a/b/' a.ts "b c.ts" && cp c.ts ../d.ts 2>/dev/null >/tmp/log`);
  assert.deepEqual(files.map(({ path }) => path), ["src/a.ts", "src/b c.ts", "d.ts"]);
  const scripted = workOf("sed -i .bak 's|a|b|' a.ts; yq eval -i '.a = 1' b.yml").files;
  assert.deepEqual(scripted.map(({ path }) => path), ["a.ts", "b.yml"]);
});

Deno.test("names the files in a patch, and those among a command's other words", () => {
  for (
    const [command, ...files] of [
      ["git apply fix.diff", "src/kept.ts", "new file.ts"],
      ["patch -p1 < fix.diff", "src/kept.ts", "new file.ts"],
      ["patch -p 1 -i fix.diff", "src/kept.ts", "new file.ts"],
      ["git checkout src/kept.ts", "src/kept.ts"],
      ["git -C src checkout HEAD~1 -- kept.ts", "src/kept.ts"],
      ["sd old new src/kept.ts", "src/kept.ts"],
    ] as const
  ) assert.deepEqual(workOf(command).files.map(({ path }) => path), files, command);
});

Deno.test("text past the limits is judged as far as it was read", () => {
  for (
    const rest of [
      `${"$(".repeat(50_000)}x${")".repeat(50_000)}`,
      `${"( ".repeat(50_000)}x${" )".repeat(50_000)}`,
      `${"sudo ".repeat(50_000)}x`,
      `a=x; ${"a=$a$a; ".repeat(100)}`,
      `a='eval $a; eval $a'; eval $a`,
      `cat a > a; ${"cat a a a a a > a; ".repeat(500)} x=$(cat a)`,
      `cd ${"a/".repeat(50_000)}; ${"rm b; ".repeat(1000)}`,
      "true; ".repeat(500_000),
    ]
  ) assert.equal(workOf(`rm a.ts; ${rest}`).size, "work");
});

Deno.test("any shell text gets a verdict, and is never work inside single quotes", async () => {
  const programs = FAMILIES.flatMap(({ programs }) => programs.split(" "));
  const syntax = "$( ) ` ' \" ${ } { ( < > >& <<E E | && ; \\ # * ~ = $a -- - -i -c -C / .. \n \0 [[ (( if then do done"
    .split(" ");
  const others = "sudo env xargs find -exec {} bash eval cd cat for in read python gh api issue create adhd-hub".split(
    " ",
  );
  const token = fc.oneof(...[programs, syntax, syntax, others].map((list) => fc.constantFrom(...list)), fc.string());
  const texts = fc.array(fc.tuple(token, fc.constantFrom(" ", " ", "")), { maxLength: 30, size: "max" })
    .map((tokens) => tokens.flat().join(""));
  await fc.assert(
    fc.property(texts, (text) => {
      for (const { path } of workOf(text).files) assert.ok(!path.split("/").includes(".."));
      assert.equal(workOf(`echo '${text.replaceAll("'", "")}'`).size, "none");
    }),
    { seed: 7, numRuns: 2000 },
  );
});
