name: Test
on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.name }}
    runs-on: ubuntu-22.04
    container: ${{ matrix.container }}
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: Debian 12, with the linters
            container: buildpack-deps:bookworm
            command: .ci/run
          - name: Ubuntu 22.04, with conda-forge's compilers
            container: buildpack-deps:jammy
            command: tools/dev demo && tools/dev test
    env:
      DEBIAN_MIRROR: ${{ vars.DEBIAN_MIRROR }}
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/ccache
            ~/.cache/hipshift-dev
          key: test-${{ strategy.job-index }}-${{ github.sha }}
          restore-keys: test-${{ strategy.job-index }}-
      # The checkout belongs to another user than the container's.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: ${{ matrix.command }}
