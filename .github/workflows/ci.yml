name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: denoland/setup-deno@v2
        with:
          deno-version-file: .deno-version
      - name: Format, lint, types, `deno test` and the tests of the built program
        run: deno task ok

  end-to-end:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: denoland/setup-deno@v2
        with:
          deno-version-file: .deno-version
      - uses: mamba-org/setup-micromamba@v2
      - run: sh scripts/install_test_tools.sh
      - name: Let the tests make their own network and mount namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: deno task test:e2e
