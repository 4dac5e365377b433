// Two ESLint rules about imports. Types count too, since a circle of types is as hard to read as one of values.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';

const known = new Map();

function fileOf(specifier, importer) {
  return resolve(dirname(importer), specifier).replace(/\.js$/, '.ts');
}

function importsOf(file) {
  if (!known.has(file)) {
    const specifiers = existsSync(file)
      ? readFileSync(file, 'utf8').match(/(?<=from '|import\(')\.[^']+/g)
      : [];
    known.set(file, specifiers?.map((specifier) => fileOf(specifier, file)) ?? []);
  }
  return known.get(file);
}

function wayTo(goal, file, seen = new Set()) {
  if (file === goal) return [file];
  if (seen.has(file)) return undefined;
  seen.add(file);
  for (const next of importsOf(file)) {
    const rest = wayTo(goal, next, seen);
    if (rest) return [file, ...rest];
  }
  return undefined;
}

/** Makes a rule that asks `complaintAbout` for each relative import, with the importing and the imported file. */
function importRule(complaintAbout) {
  return {
    meta: { schema: false },
    create(context) {
      const check = (node) => {
        const specifier = node.source?.value;
        const message =
          specifier?.startsWith('.') &&
          complaintAbout(context.filename, fileOf(specifier, context.filename), ...context.options);
        if (message) context.report({ node, message });
      };
      return { 'ImportDeclaration, ImportExpression, ExportNamedDeclaration': check };
    },
  };
}

/** The layer of a file is the longest folder in the list that holds it. */
function layerOf(file, layers) {
  const path = relative('.', file).replaceAll('\\', '/');
  return layers.filter((layer) => path.startsWith(layer)).sort((a, b) => b.length - a.length)[0];
}

export default {
  'no-circles': importRule((importer, imported) => {
    const way = wayTo(importer, imported);
    return way && `A circle: ${way.map((file) => relative('.', file)).join(' -> ')}`;
  }),
  layers: importRule((importer, imported, layers) => {
    const [from, to] = [importer, imported].map((file) => layerOf(file, layers));
    return layers.indexOf(to) < layers.indexOf(from) && `${from} may not import ${to}, which is above it.`;
  }),
};
