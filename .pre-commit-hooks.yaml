- id: hreflint
  name: hreflint
  description: Stops a commit that breaks a link, also by deleting or renaming its target.
  entry: hreflint check --source . --changed-since HEAD --no-report
  language: node
  # A commit that only deletes a file can break a link too, and pre-commit passes no deleted files.
  always_run: true
  pass_filenames: false

- id: hreflint-all
  name: hreflint (all findings)
  description: Reports every faulty link in the repository's sources, old or new.
  entry: hreflint check --source . --no-report
  language: node
  always_run: true
  pass_filenames: false
