<% import "steps.yml" as steps with context %>
name: Scoreboard

on: [push, workflow_dispatch]

permissions: {}

# One run at a time, and the newest waits its turn, so the last page is that of the last merge.
concurrency:
  group: scoreboard-${{ github.ref }}

jobs:
  # This job runs entries and holes, so its token can only read.
  judge:
    name: Regenerate the scoreboard
    # In a golfer's fork, the page would get into their next pull request.
    if: >-
      !github.event.repository.fork
      && github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
    outputs:
      commit: ${{ steps.checkout.outputs.commit }}
    steps:
      - id: checkout
        uses: <<steps.checkout()>>
        with:
          ref: ${{ github.ref_name }} # the branch as it is now
          persist-credentials: false
<<steps.install()>>
      - name: Judge every entry
        # Status 1 is a failing entry, which the page lists. It is also the status of a Python
        # that cannot load the bench, so require a new page too.
        run: |
          rm -f scoreboard.md
          sudoku-golf scoreboard || test $? = 1
          test -s scoreboard.md
      - uses: <<steps.upload()>>
        with:
          name: scoreboard
          path: |
            scoreboard.md
            scoreboard.svg
          if-no-files-found: error
          overwrite: true
          retention-days: 1

  # This job can write, so it runs no entry and no hole, and takes just two files from the other.
  commit:
    name: Commit the scoreboard
    needs: judge
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      contents: write # to push the page
    steps:
      - uses: <<steps.checkout()>>
        with:
          ref: ${{ github.ref_name }}
          persist-credentials: false
      - uses: <<steps.download()>>
        with:
          name: scoreboard
          path: ${{ runner.temp }}/scoreboard
      - name: Commit and push
        env:
          GH_TOKEN: ${{ github.token }}
          JUDGED: ${{ needs.judge.outputs.commit }}
        run: |
          # If the branch has moved on, the run that waits for this one makes the page.
          test "$(git rev-parse HEAD)" = "$JUDGED" || exit 0
          cp --remove-destination "$RUNNER_TEMP"/scoreboard/scoreboard.{md,svg} .
          git add scoreboard.md scoreboard.svg
          git diff --cached --quiet && exit 0
<<steps.sign_in()>>
          git commit --message "Regenerate the scoreboard"
          git push origin "HEAD:$GITHUB_REF" && exit 0
          git fetch origin "$GITHUB_REF"
          test "$(git rev-parse FETCH_HEAD)" != "$JUDGED"
