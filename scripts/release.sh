#!/bin/sh
# Usage: release.sh BINARIES OUT URL
# Writes a release's files into OUT, from the TARGET/adhd-hub[.exe] that `deno task compile` left in BINARIES.
# URL is where OUT will be served. Whatever OUT holds already, such as the npm package, is summed with the rest.
set -eu
binaries=$1 url=$3 scripts=$(dirname "$0")
mkdir -p "$2"
out=$(cd "$2" && pwd)

for folder in "$binaries"/*/; do
  archive=$out/adhd-hub-$(basename "$folder")
  if [ -f "$folder/adhd-hub.exe" ]; then
    zip -qj "$archive.zip" "$folder/adhd-hub.exe"
  else
    # A workflow's artifacts lose their modes.
    tar -czf "$archive.tar.gz" --mode 755 --owner 0 --group 0 -C "$folder" adhd-hub
  fi
done

sed "s|^release_url=\$|release_url='$url'|" "$scripts/install.sh" >"$out/install.sh"
cp "$scripts/adhd-hub.service" "$out"
cd "$out"
rm -f SHA256SUMS
sums=$(sha256sum -- *)
printf '%s\n' "$sums" >SHA256SUMS
