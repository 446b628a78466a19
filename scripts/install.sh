#!/bin/sh
# Installs adhd-hub from a release, or builds it from a git repository. Running it again upgrades.
# Nothing runs before the last line, so a download of this script that is cut short does nothing.
set -eu

# scripts/release.sh fills this in, in the copy that a release holds.
release_url=

usage() {
  cat <<'TEXT'
Usage: install.sh [--prefix DIR] [--release-url URL | --from GIT_URL [--ref NAME]]

  --prefix DIR       Install as DIR/bin/adhd-hub (default: ~/.local)
  --release-url URL  The folder that holds a release's archives and SHA256SUMS
  --from GIT_URL     Build from source instead; needs git, and Deno or npx
  --ref NAME         With --from: the branch or tag to build
TEXT
}

fail() {
  printf '%s\n' "$1" >&2
  exit "${2:-1}"
}

has() { command -v "$1" >/dev/null; }

find_target() {
  case $(uname -m) in
    x86_64 | amd64) cpu=x86_64 ;;
    aarch64 | arm64) cpu=aarch64 ;;
    *) fail "Cannot install on this processor: there is no build for \"$(uname -m)\"." ;;
  esac
  case $(uname -s) in
    Linux) target=$cpu-unknown-linux-gnu ;;
    Darwin) target=$cpu-apple-darwin ;;
    *) fail "Cannot install on \"$(uname -s)\" with this script. On Windows, unpack the release's zip file." ;;
  esac
}

download() {
  curl --fail --silent --show-error --location --proto-redir =https --connect-timeout 20 \
    --output "$work/$1" --url "$release_url/$1" || fail "Cannot download $release_url/$1."
}

sha256() {
  if has sha256sum; then sha256sum; else shasum -a 256; fi <"$1" | cut -d ' ' -f 1
}

# Leaves the checked binary at $work/adhd-hub.
fetch_release() {
  # The sums come from the same place as the archive, so they prove nothing unless that place is beyond tampering.
  case $release_url in
    '') fail "Cannot tell where the release is. Give --release-url URL, or build from source with --from GIT_URL." 2 ;;
    https://* | file://*) ;;
    *) printf '%s\n' "$release_url" | grep -Eq '^http://(127\.0\.0\.1|localhost)(:[0-9]+)?(/|$)' ||
      fail "Cannot download from \"$release_url\": give an https address." 2 ;;
  esac
  has curl || fail "Cannot download the release: curl is not installed."
  find_target
  archive=adhd-hub-$target.tar.gz
  download SHA256SUMS
  download "$archive"
  grep -Fqx "$(sha256 "$work/$archive")  $archive" "$work/SHA256SUMS" ||
    fail "Cannot trust $archive: its SHA-256 sum is not the one in SHA256SUMS. Nothing was installed."
  tar -xzof "$work/$archive" -C "$work" adhd-hub
}

# Leaves the program, with its own copy of Deno, in $work/program, and at $work/adhd-hub the link that will lead to it.
build_source() {
  has git || fail "Cannot build from source: git is not installed."
  git -c advice.detachedHead=false clone --quiet ${ref:+--branch "$ref"} -- "$from" "$work/source" ||
    fail "Cannot clone \"$from\"."
  [ -f "$work/source/.deno-version" ] || fail "Cannot build \"$from\": it does not hold adhd-hub's source."
  version=$(tr -d '\r' <"$work/source/.deno-version")
  if has deno && [ "$(deno -V)" = "deno $version" ]; then
    set -- deno
  elif has npx; then
    set -- npx --yes "deno@$version"
  else
    fail "Cannot build from source: it needs Deno $version, or npx to fetch it."
  fi
  (cd "$work/source" && "$@" task --quiet build </dev/null) || fail "Cannot build \"$from\". Nothing was installed."
  cp -RL "$work/source/dist" "$work/program"
  ln -s ../lib/adhd-hub/adhd-hub "$work/adhd-hub"
}

main() {
  prefix=${HOME:+$HOME/.local} from='' ref=''
  while [ $# -gt 0 ]; do
    case $1 in
      -h | --help) usage && return ;;
      --*=*) option=${1%%=*} value=${1#*=} ;;
      *) option=$1 value=${2-} && [ $# -gt 1 ] && shift ;;
    esac
    shift
    case $option in
      --prefix) prefix=$value ;;
      --release-url) release_url=${value%/} ;;
      --from) from=$value ;;
      --ref) ref=$value ;;
      *) fail "Unknown option \"$option\". See install.sh --help." 2 ;;
    esac
    [ -n "$value" ] || fail "$option needs a value. See install.sh --help." 2
  done
  [ -z "$ref" ] || [ -n "$from" ] || fail "--ref needs --from. See install.sh --help." 2
  case $prefix in
    '') fail "Cannot find your home folder: HOME is not set. Give --prefix DIR." 2 ;;
    /*) ;;
    # A shell leaves the tilde in --prefix=~/tools as it is.
    \~ | \~/*) prefix=$HOME${prefix#?} ;;
    *) prefix=$PWD/$prefix ;;
  esac

  # A service's user must be able to run it too. Work is done under the prefix, so that the last step is a rename.
  umask 022
  { mkdir -p "$prefix/bin" && work=$(mktemp -d "$prefix/bin/.adhd-hub.XXXXXX"); } ||
    fail "Cannot write to \"$prefix\". Give another --prefix, or use sudo."
  trap 'rm -rf "$work"' EXIT
  trap 'exit 1' HUP INT TERM
  prefix=$(cd "$prefix" && pwd)

  if [ -n "$from" ]; then
    build_source
    program=$work/program/adhd-hub
  else
    fetch_release
    program=$work/adhd-hub
  fi
  installed=$("$program" --version) || fail "Cannot run the new adhd-hub on this system. Nothing was installed."

  [ ! -e "$prefix/lib/adhd-hub" ] || mv "$prefix/lib/adhd-hub" "$work/replaced"
  [ -z "$from" ] || { mkdir -p "$prefix/lib" && mv "$work/program" "$prefix/lib/adhd-hub"; }
  mv -f "$work/adhd-hub" "$prefix/bin/adhd-hub"

  printf '%s\n' "Installed $installed as $prefix/bin/adhd-hub"
  [ "$(command -v adhd-hub)" = "$prefix/bin/adhd-hub" ] ||
    printf '%s\n' "Agents find it through PATH. Put $prefix/bin first there, in your shell's profile." >&2
}

main "$@"
