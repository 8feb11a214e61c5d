name: The same bits on every system

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  hashes:
    strategy:
      fail-fast: false
      matrix:
        # The second and the third are Arm.
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    # Nothing is cached, so each run also tries set-up from nothing.
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - name: Compare the WebAssembly and the native library with the frozen hashes
        shell: bash
        run: npm test -- tests/frozen tests/engine/same-bits.test.ts
