name: Test
on:
  pull_request:
  push:
    branches: [main]
permissions: {}

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install --quiet --prefer-binary -e ".[dev]"
      - run: python -m pytest -n auto

  checks:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: .ci/run

  action:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - id: skillx
        uses: ./
        with:
          path: examples/standup-plugin
          changed-only: false
          upload-sarif: false
      - name: Check that the example's hook was reported
        shell: bash
        env:
          LEVEL: ${{ steps.skillx.outputs.level }}
        run: test "$LEVEL" = warn
