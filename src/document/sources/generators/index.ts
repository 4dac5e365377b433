import { docusaurus } from './docusaurus.js';
import type { Generator } from './generator.js';
import { hugo } from './hugo.js';
import { jekyll } from './jekyll.js';
import { mdbook } from './mdbook.js';
import { mkdocs } from './mkdocs.js';
import { sphinx } from './sphinx.js';
import { starlight } from './starlight.js';
import { vitepress } from './vitepress.js';

export const GENERATORS: Generator[] = [
  docusaurus,
  starlight,
  vitepress,
  mkdocs,
  hugo,
  jekyll,
  mdbook,
  sphinx,
];

/** Matches the files that identify a generator whose routes are not described here. */
export const OTHER_GENERATORS =
  /^(?:\.vuepress|\.gitbook\.yaml|_quarto\.yml|_sidebar\.md|_config\.ya?ml|docfx\.json|mint\.json|docs\.json|antora\.yml|zensical\.toml|conf\.py|(?:astro|next|nuxt|svelte|rspress|eleventy|source|docusaurus)\.config\.\w+|gatsby-config\.\w+|\.eleventy\.js|mkdocs\.ya?ml|\.vitepress)$/;
