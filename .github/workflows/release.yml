name: Release

on:
  push:
    tags: ["v*"]
  # A run by hand builds and tests everything, and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    env:
      TARGET: ${{ matrix.target }}
      ADHD_HUB_BIN: dist/release/${{ matrix.target }}/adhd-hub${{ contains(matrix.target, 'windows') && '.exe' || '' }}
    steps:
      - name: Keep the line ends of the scripts that the binary embeds
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: denoland/setup-deno@v2
        with:
          deno-version-file: .deno-version
      - run: deno task compile "$TARGET"
      - name: Smoke-test the binary
        run: deno test -A --no-check tests/program/smoke.ts
      - name: Run all the tests of the built program on the binary
        if: runner.os == 'Linux'
        run: deno test -A --no-check --parallel tests/program/*.ts
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: ${{ env.ADHD_HUB_BIN }}
          if-no-files-found: error

  publish:
    needs: [ci, binary]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version-file: .deno-version
      - run: deno task package
      - uses: actions/download-artifact@v5
        with:
          path: dist/release
      - name: Assemble the release
        run: |
          mkdir dist/out
          mv dist/*.tgz dist/out
          sh scripts/release.sh dist/release dist/out "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"
      - name: Install from it
        run: sh dist/out/install.sh --release-url "file://$PWD/dist/out" --prefix "$RUNNER_TEMP/installed"
      - name: Publish, if the tag is the program's version
        if: github.event_name == 'push'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          test "$("$RUNNER_TEMP/installed/bin/adhd-hub" --version)" = "adhd-hub ${GITHUB_REF_NAME#v}"
          gh release create "$GITHUB_REF_NAME" dist/out/* --verify-tag --notes-file CHANGELOG.md
