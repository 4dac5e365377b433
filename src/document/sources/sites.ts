import { basename, dirname, join } from 'node:path';
import { textOf } from './front-matter.js';
import { GeneratedSite, type Tree } from './generated-site.js';
import { UnknownRoutes } from './generators/generator.js';
import { GENERATORS, OTHER_GENERATORS } from './generators/index.js';

/** The folders in which a repository keeps a site whose pages lie elsewhere, usually in `docs`. */
const BESIDE_THE_DOCS = ['website', 'site', 'www', 'web', 'docs-site', 'docusaurus'];

/** What builds the files of a folder. `unknown` stands for a generator whose routes cannot be worked out. */
export type Builder = GeneratedSite | 'unknown' | undefined;

/** Finds the sites of one repository by their config files. */
export class Sites {
  readonly #tree: Tree;
  readonly #byFolder = new Map<string, Builder>();

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  /** Returns the site that renders a file, or else the nearest site above it. */
  builderOf(file: string): Builder {
    const folders = [dirname(file)];
    for (let folder = dirname(file); folder !== this.#tree.top && dirname(folder) !== folder;)
      folders.push((folder = dirname(folder)));
    const nearest = folders.map((folder) => this.#builderIn(folder)).find(Boolean);
    if (nearest === 'unknown' || nearest?.renders(file)) return nearest;
    const beside = folders.flatMap((folder) =>
      BESIDE_THE_DOCS.map((name) => this.#builderIn(join(folder, name))),
    );
    const isInDocs = folders.some((folder) => basename(folder) === 'docs');
    return (
      beside.find((site) => (site === 'unknown' ? isInDocs && !nearest : site?.renders(file))) ?? nearest
    );
  }

  #builderIn(folder: string): Builder {
    if (!this.#byFolder.has(folder)) this.#byFolder.set(folder, this.#recognise(folder));
    return this.#byFolder.get(folder);
  }

  #recognise(path: string): Builder {
    const { listings } = this.#tree;
    for (const { configs, rulesOf } of GENERATORS) {
      const configName = configs.find(
        (name) => listings.has(path, name.replace(/\/.*/, '')) && listings.exact(path, name),
      );
      if (configName === undefined) continue;
      const site = { path, configName, config: textOf(join(path, configName)) };
      try {
        return new GeneratedSite(site, rulesOf(site), this.#tree);
      } catch (error) {
        if (!(error instanceof UnknownRoutes)) throw error;
      }
    }
    const names = [...listings.namesIn(path)];
    const isZola = names.includes('config.toml') && names.includes('content');
    return isZola || names.some((name) => OTHER_GENERATORS.test(name)) ? 'unknown' : undefined;
  }
}
