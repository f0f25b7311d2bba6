name: Review

# Entries are strangers' code: never pull_request_target, no secrets, and a read-only token.
on: pull_request

permissions:
  contents: read

concurrency:
  group: review-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  review:
    name: Review the entries
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0
        with:
          allow-prereleases: true
          # The last one listed runs the bench, which finds the others.
          python-version: |
            3.15
            3.14
            3.13
            3.12
            3.11
      - name: Install the bench
        run: pip install "sudoku-golf @ <<SOURCE>>"
      - name: Install the contest's languages
        shell: bash
        # It reads golf.toml. The built-in packages are nodejs, ruby, perl, php-cli, lua5.4 and tcc.
        run: |
          sudoku-golf languages --missing > "$RUNNER_TEMP/packages"
          test -s "$RUNNER_TEMP/packages" || exit 0
          sudo apt-get update
          xargs -a "$RUNNER_TEMP/packages" sudo apt-get install -y --no-install-recommends
      - name: Review
        shell: bash
        env:
          BASE: ${{ github.base_ref }}
          LOGIN: ${{ github.event.pull_request.user.login }}
          # GitHub sets this time. A commit's date is whatever its author likes.
          AT: ${{ github.event.pull_request.updated_at }}
        run: sudoku-golf review "origin/$BASE" --by "$LOGIN" --at "$AT" | tee -a "$GITHUB_STEP_SUMMARY"
