<% import "steps.yml" as steps with context %>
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
      - uses: <<steps.checkout()>>
        with:
          fetch-depth: 0
          persist-credentials: false
<<steps.install()>>
      - name: Review
        shell: bash
        env:
          BASE: ${{ github.base_ref }}
          LOGIN: ${{ github.event.pull_request.user.login }}
          # GitHub sets this time. A commit's date is whatever its author likes.
          AT: ${{ github.event.pull_request.updated_at }}
        run: sudoku-golf review "origin/$BASE" --by "$LOGIN" --at "$AT" | tee -a "$GITHUB_STEP_SUMMARY"
