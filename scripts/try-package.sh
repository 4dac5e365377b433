#!/usr/bin/env bash
# Installs hreflint in an empty project and uses it there: the command, the library, a plugin and their types.
# It installs from a fresh tarball, or from the source given, such as git+file:///path/to/hreflint.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT

source=${1:-$project/$(cd "$root" && npm pack --silent --pack-destination "$project" | tail -n 1)}
cd "$project"
echo '{ "type": "module", "private": true }' >package.json
CC=false CXX=false npm install --silent "$source"
for peer in playwright-core bullmq ioredis; do test ! -e "node_modules/$peer"; done

# The package's own docs have no dead link. They are copied, since check skips node_modules.
cp -r node_modules/hreflint manual
test -e manual/docs/recipes/pre-commit
npx --no -- hreflint check manual --source --exclude '/reports/**' --no-report

npm install --silent --save-dev typescript@6.0 @types/node@20
cp "$root/test/package/consumer.ts" .
cp "$root/test/fixtures/no-staging-links.mjs" plugin.ts
npx tsc --strict --module nodenext --types node consumer.ts
node consumer.js
echo 'The installed package works.'
