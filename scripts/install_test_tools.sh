#!/bin/sh
# Installs the outside programs that `deno task test:e2e` and `deno task bench` drive, into .tools/.
# Needs Debian or Ubuntu (as root, or with sudo), npm, and micromamba for conda-forge.
set -eu
cd "$(dirname "$0")/.."

missing=
need() { command -v "$1" >/dev/null || missing="$missing $2"; }
need chromium chromium
need ip iproute2
need unshare util-linux
need systemd-analyze systemd
need curl curl
need zsh zsh
need fish fish
if [ -n "$missing" ]; then
  [ "$(id -u)" = 0 ] && sudo= || sudo=sudo
  $sudo apt-get update -qq
  # shellcheck disable=SC2086
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
fi

npm install --prefix .tools/npm --save-exact --ignore-scripts --no-audit --no-fund --loglevel error \
  @anthropic-ai/claude-code@2.1.358 \
  @openai/codex@0.177.4 \
  @google/gemini-cli@0.72.0 \
  @modelcontextprotocol/conformance@0.1.16 \
  @modelcontextprotocol/server-memory@2026.8.31 \
  cc-safety-net@2.4.5 \
  skills@1.7.4

if [ ! -x .tools/conda/bin/gitea ] || [ ! -x .tools/conda/bin/actionlint ]; then
  micromamba create --yes --quiet --prefix "$PWD/.tools/conda" --channel conda-forge gitea=1.25.5 actionlint shellcheck
fi
