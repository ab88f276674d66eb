name: Shram

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.11" }
          - { os: windows-latest, python: "3.12" }
          - { os: macos-latest, python: "3.13" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: python check.py --all

  exe:
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python tools/exe.py dist
      - run: python check.py --exe --shells
        env:
          SHRAM_ZIP: ${{ github.workspace }}/dist/Shram-windows.zip
      - uses: actions/upload-artifact@v7
        with:
          name: Shram-windows
          path: dist/Shram-windows.zip

  attach:
    if: github.event_name == 'release'
    needs: [tests, exe]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: Shram-windows
      - run: gh release upload "$TAG" Shram-windows.zip --clobber
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}

  pocket:
    if: github.event_name == 'release' || github.event_name == 'workflow_dispatch'
    needs: tests
    runs-on: ubuntu-latest
    concurrency: pocket
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: python3 tools/site.py dist/pocket
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/pocket
      - id: publish
        uses: actions/deploy-pages@v5
