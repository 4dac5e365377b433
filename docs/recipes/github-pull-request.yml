name: Links in the docs
on: pull_request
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
      - run: npx --no -- hreflint check --source docs --format github --no-report
