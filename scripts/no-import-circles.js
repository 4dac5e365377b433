// An ESLint rule. Types count too: a circle of types is as hard to read as one of values.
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

export default {
  create(context) {
    const check = (node) => {
      const specifier = node.source?.value;
      const way = specifier?.startsWith('.') && wayTo(context.filename, fileOf(specifier, context.filename));
      if (way)
        context.report({ node, message: `A circle: ${way.map((file) => relative('.', file)).join(' -> ')}` });
    };
    return { 'ImportDeclaration, ImportExpression, ExportNamedDeclaration': check };
  },
};
