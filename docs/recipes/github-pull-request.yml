name: Links in the docs
on: pull_request
permissions:
  contents: read
jobs:
  hreflint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          # The checkout is a merge, and its first parent is the branch that the pull request goes into.
          fetch-depth: 2
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: npm ci
      - run: npx --no -- hreflint check --source docs --changed-since HEAD^ --format github --no-report
