name: Test

# Pages and releases call this too, and publish only what it has built.
on:
  pull_request:
  workflow_call:
    inputs:
      public-url:
        description: The address that the site's links start with
        type: string
        default: ""

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    # Debian has every outside reader as a plain package, and does not change with the runner's image.
    container:
      image: node:22-bookworm
      options: --init --shm-size=2g
    env:
      ESKER_CACHE: /tmp/esker
    steps:
      - uses: actions/checkout@v5
      - name: Keep the toolchain and the compiled core between runs
        uses: actions/cache@v4
        with:
          path: |
            /tmp/esker/*
            !/tmp/esker/mamba
          key: debian-${{ hashFiles('core/**', 'wasm/bindings/**', 'wasm/setup/toolchain/**') }}
          restore-keys: debian-
      - name: Run every test and linter
        # The runner's user owns the checkout and the home folder, which Git and Firefox refuse for root.
        run: |
          export HOME=/root
          git config --global --add safe.directory '*'
          sh .ci/run
      - name: Pack
        run: |
          npm pack --pack-destination build
          tar -czf build/esker-site.tar.gz -C dist/site .
        env:
          ESKER_PUBLIC_URL: ${{ inputs.public-url }}
      - uses: actions/upload-artifact@v4
        with:
          name: built
          path: |
            build/esker-terrain-*.tgz
            build/esker-site.tar.gz
          if-no-files-found: error
