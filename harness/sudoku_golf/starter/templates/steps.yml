<# The steps that several workflows have. #>
<% macro checkout() %>actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0<% endmacro %>
<% macro upload() %>actions/upload-artifact@b7c566a772e6b6bfb58ed0dc250532a479d7789f # v6.0.0<% endmacro %>
<% macro download() %>actions/download-artifact@37930b1c2abaa49bbe596cd826c3c89aef350131 # v7.0.0<% endmacro %>

<% macro install(judges=true) %>
      - uses: actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0
        with:
<% if judges %>
          allow-prereleases: true
          # The last one listed runs the bench, which finds the others.
          python-version: |
            3.15
            3.14
            3.13
            3.12
            3.11
<% else %>
          python-version: "3.11"
<% endif %>
      - name: Install the bench
        run: pip install "sudoku-golf @ <<source>>"
<%- if judges +%>
      - name: Install the contest's languages
        shell: bash
        # It reads golf.toml. The built-in packages are nodejs, ruby, perl, php-cli, lua5.4 and tcc.
        run: |
          sudoku-golf languages --missing > "$RUNNER_TEMP/packages"
          test -s "$RUNNER_TEMP/packages" || exit 0
          sudo apt-get update
          xargs -a "$RUNNER_TEMP/packages" sudo apt-get install -y --no-install-recommends
<%- endif %>
<% endmacro %>

<% macro sign_in() %>
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          gh auth setup-git
<%- endmacro %>
