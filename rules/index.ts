import type { Rule } from 'hreflint/rule';
import uriSyntax from './uri-syntax.js';

export const builtInRules: readonly Rule[] = [uriSyntax];
