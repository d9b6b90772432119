# A tag such as v1.2.3 makes a draft of a release. A person publishes it.
name: Release
on:
  push:
    tags: ['v*']
  workflow_dispatch:
permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  package:
    runs-on: ubuntu-22.04
    timeout-minutes: 90
    env:
      DEBIAN_MIRROR: ${{ vars.DEBIAN_MIRROR }}
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: tools/dev package
      - run: tools/package/try
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: build/dist

  draft:
    if: github.ref_type == 'tag'
    needs: [test, package]
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
      - name: Check that the tag names this version
        run: test -e "hipshift-${GITHUB_REF_NAME#v}-linux-x86_64.tar.gz"
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "hipshift ${GITHUB_REF_NAME#v}" ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
