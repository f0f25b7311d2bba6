name: CI

# Entries are strangers' code: never pull_request_target, no secrets, and a read-only token.
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: Test
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - uses: actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0
        with:
          allow-prereleases: true
          # The last one listed is `python3`; tox finds the others.
          python-version: |
            3.15
            3.14
            3.13
            3.12
            3.11
      - run: bash .ci/run
