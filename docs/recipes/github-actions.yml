name: URL check
on:
  schedule:
    - cron: '17 3 * * *'
  workflow_dispatch:
permissions:
  contents: read
jobs:
  hreflint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: npm ci
      - name: Crawl staging
        env:
          STAGING_URL: ${{ vars.STAGING_URL }}
          STAGING_AUTH: ${{ secrets.STAGING_AUTH }}
        run: >-
          npx --no -- hreflint crawl "$STAGING_URL" --basic-auth "$STAGING_AUTH" --ignore-robots
          --baseline hreflint-baseline.json --format github
          --report reports/report.html --report reports/summary.md
      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('reports/summary.md') != '' }}
        run: cat reports/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: url-report
          path: reports/report.html
