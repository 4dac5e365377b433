name: hreflint
description: Finds the broken and malformed URLs of a site or a documentation repository
inputs:
  args:
    description: The arguments of the hreflint command, with quotes around any that has a space
    required: true
  basic-auth:
    description: For a crawl, the user and the password as user:password
    required: false
runs:
  using: composite
  steps:
    - name: Build hreflint
      shell: bash
      run: cd "$GITHUB_ACTION_PATH" && npm ci --include=dev --no-audit --no-fund
    - name: Run hreflint
      shell: bash
      # The inputs arrive as variables, so that the shell never runs any part of them.
      env:
        HREFLINT_ARGS: ${{ inputs.args }}
        HREFLINT_BASIC_AUTH: ${{ inputs.basic-auth }}
      run: |
        # xargs splits the text at spaces outside quotes, and fails if a quote is not closed.
        lines=$(xargs printf '%s\n' <<<"$HREFLINT_ARGS")
        args=()
        while IFS= read -r argument; do args+=("$argument"); done <<<"$lines"
        if [ -n "$HREFLINT_BASIC_AUTH" ]; then args+=(--basic-auth "$HREFLINT_BASIC_AUTH"); fi
        node "$GITHUB_ACTION_PATH/dist/src/cli/main.js" "${args[@]}"
