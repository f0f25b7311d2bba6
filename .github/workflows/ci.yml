name: CI

# Entries are strangers' code: never pull_request_target, no secrets, and a read-only token.
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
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
