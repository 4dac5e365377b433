#!/usr/bin/env bash
# Installs the site generators that `npm run test:generators` builds with, in the folder given. It needs micromamba.
set -euo pipefail
folder=$(mkdir -p "$1" && cd "$1" && pwd)

install() {
  mkdir -p "$folder/$1"
  echo '{ "private": true }' >"$folder/$1/package.json"
  npm install --silent --prefix "$folder/$1" "${@:2}"
}
install docusaurus @docusaurus/core@3 @docusaurus/preset-classic@3 react@18 react-dom@18
install starlight astro@5 @astrojs/starlight@0.36
install vitepress vitepress@1
micromamba create --quiet --yes --prefix "$folder/env" --channel conda-forge hugo mkdocs
