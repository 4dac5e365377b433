import { join, posix } from 'node:path';
import { statOf } from '../../../disk/paths.js';
import type { Flavor } from '../../extract/markdown/flavor.js';
import { filesAndFoldersIn, filesIn } from '../../load/walk.js';
import { Data, textOf } from '../front-matter.js';
import { needsId, numbered, withAndWithoutEmoji, withTypographicDashes } from '../heading-ids.js';
import {
  baseOf,
  copied,
  laterPages,
  UnknownRoutes,
  withExtensions,
  type Generator,
  type Mount,
  type SiteFolder,
} from './generator.js';
import { HugoContent } from './hugo-content.js';

const FORMATS = 'toml yaml yml json';
const SHORTCODE = /\{\{[<%]\s*([\w/-]+)/g;
/** Matches what makes a shortcode's template add ids to a page. */
const MAKES_IDS = /\sid=|^#+ |^\s*: |\.RenderShortcodes|\.Content\b|readFile/im;

/** Matches the path of a file that a template writes. */
const WRITTEN_FILE = /(?<=(?:"targetPath"|\.FromString|\.ExecuteAsTemplate|\.Concat) ")[^"]+/g;

/** Returns the config, with the settings that have files of their own in `config/_default`. */
function configOf({ path, configName, config }: SiteFolder): Data {
  const folder = join(path, 'config/_default');
  const parts = filesAndFoldersIn(folder).flatMap((name): [string, Data][] => {
    const data = Data.parse(textOf(join(folder, name)), name.endsWith('.toml'));
    const [key = '', language = '', format] = name.split('.');
    if (key === 'hugo' || key === 'config') return data.entries;
    return [[key, format ? new Data({ [language]: data.value }) : data]];
  });
  const all: Record<string, unknown> = {};
  for (const [key, { value }] of [...Data.parse(config, configName.endsWith('.toml')).entries, ...parts]) {
    const earlier = all[key];
    all[key] = key === 'languages' ? Object.assign({}, earlier, value) : value;
  }
  return new Data(all);
}

function slugOf(text: string): string {
  const letters = text.trim().toLowerCase();
  return letters.replace(/[^\p{L}\p{Nd}_ -]/gu, '').replaceAll(' ', '-') || 'heading';
}

function flavorOf(config: Data, templates: string[]): Flavor {
  const goldmark = config.at('markup', 'goldmark');
  const hasTermIds = goldmark.at('parser', 'autoDefinitionTermID').value === true;
  const makingIds = new Set(
    templates.flatMap((path) => {
      const name = /shortcodes\/(.*?)\./.exec(path)?.[1];
      return name && MAKES_IDS.test(textOf(path)) ? name : [];
    }),
  );
  return {
    headingIds: (headings) =>
      withAndWithoutEmoji(
        headings.filter((heading) => needsId(heading) || (hasTermIds && heading.level === 0)),
        (texts) => withTypographicDashes(texts, (plain) => numbered(plain.map(slugOf))),
      ),
    linksBareUrls: goldmark.at('extensions', 'linkify').value !== false,
    linkTags: [
      [/^\{\{[<%]\s*(?:rel)?ref\s+(?:path=)?(["`]?)(?<path>[^"`{}=]+?)\1\s*[>%]\}\}(?<rest>#.*)?$/ds, 'page'],
    ],
    addsIds: (source) => [...source.matchAll(SHORTCODE)].some(([, name = '']) => makingIds.has(name)),
  };
}

/** Returns the folders that are mounted on `target`, each with the path below the target, and its language. */
function mountsOn(target: string, config: Data): { folder: string; below: string; language?: string }[] {
  const mounted = config.at('module', 'mounts').items.flatMap((mount) => {
    const [first, ...below] = mount.at('target').text?.split('/') ?? [];
    const language = mount.at('lang').text ?? mount.at('sites', 'matrix', 'languages').texts[0];
    return first === target
      ? { folder: mount.at('source').text ?? '', below: below.join('/'), language }
      : [];
  });
  if (mounted.length > 0) return mounted;
  const ofLanguages = config
    .at('languages')
    .entries.flatMap(([language, settings]) =>
      settings.at(`${target}Dir`).texts.map((folder) => ({ folder, below: '', language })),
    );
  const shared = config.at(`${target}Dir`).texts;
  const folders = shared.length > 0 ? shared : [target];
  return [...ofLanguages, ...folders.map((folder) => ({ folder, below: '' }))];
}

export const hugo: Generator = {
  configs: ['hugo', 'config/_default/hugo', 'config/_default/config', 'config'].flatMap((name) =>
    withExtensions(name, FORMATS),
  ),
  rulesOf(site) {
    const config = configOf(site);
    // Zola spells it `base_url`, and many other programs have a file named `config`.
    if (!site.configName.includes('hugo') && config.at('baseURL').value === undefined)
      throw new UnknownRoutes();
    const themes = config
      .at('theme')
      .texts.map((name) => posix.join(config.at('themesDir').text ?? 'themes', name));
    const templates = ['.', ...themes].flatMap((folder) =>
      Array.from(filesIn(join(site.path, folder, 'layouts')), ({ path }) => path.replaceAll('\\', '/')),
    );
    const languages = config.at('languages').entries.map(([name]) => name.toLowerCase());
    const lacksTheme =
      config.at('module', 'imports').items.length > 0 ||
      themes.some((theme) => !statOf(join(site.path, theme, 'layouts')));
    // A render hook can turn the path of a source file into its URL. A theme that is not in the tree may have one.
    const hasHook = (kind: string): boolean =>
      lacksTheme ||
      languages.length > 1 ||
      templates.some((path) => path.endsWith(`render-${kind}.html`)) ||
      config.at('markup', 'goldmark', 'renderHooks', kind).entries.length > 0;
    const [hooksLinks, hooksImages] = [hasHook('link'), hasHook('image')];
    const contents = mountsOn('content', config).map((mount) => new HugoContent(site.path, mount, config));
    const statics: Mount[] = [
      ...mountsOn('static', config).map(({ folder, below }) => copied(folder, below && `/${below}`)),
      ...themes.map((theme) => copied(`${theme}/static`)),
      ...(hooksLinks || hooksImages ? [copied('assets')] : []),
    ];
    const named = config.at('taxonomies').entries.flatMap(([, plural]) => plural.texts);
    const taxonomies = config.at('taxonomies').value === undefined ? ['tags', 'categories'] : named;
    const prefixes = ['', ...languages.map((language) => `/${language}`)];
    return {
      mounts: [...contents, ...statics],
      flavor: flavorOf(config, templates),
      base: baseOf(config.at('baseURL').text),
      addsBase:
        hooksLinks || config.at('canonifyURLs').value === true || config.at('relativeURLs').value === true,
      addresses: [
        ...templates
          .flatMap((path) => textOf(path).match(WRITTEN_FILE) ?? [])
          .map((path) => posix.join('/', path)),
        ...prefixes.map((prefix) => `${prefix}/`),
        ...contents.flatMap((content) => content.sections()),
      ],
      built: [
        '*/index.xml',
        '*/index.json',
        ...laterPages('/page/'),
        ...prefixes.flatMap((prefix) =>
          taxonomies.flatMap((name) => [`${prefix}/${name}`, `${prefix}/${name}/*`]),
        ),
        ...contents.flatMap((content) => content.adapted()),
      ],
      namesFile: (_path, { attribute, role }) =>
        attribute === 'markdown' && (role === 'asset' ? hooksImages : hooksLinks),
      keywords: templates
        .filter((path) => path.endsWith('render-link.html'))
        .flatMap((path) => textOf(path).match(/(?<=\beq \S+ ")[^"]+/g) ?? []),
      findsByName: true,
    };
  },
};
