import { OptionError } from '../../errors.js';
import { unknownName } from '../../messages/nearest.js';
import { matcherFor, type UrlMatcher } from '../../uri/pattern.js';
import { SKIPPED_SCHEMES } from '../links/found-link.js';
import type { CodeDefinition, Hook, Rule } from './rule.js';
import type { Severity } from './severity.js';
import type { HasTrait } from './traits.js';
import { isLater, LATEST_RULES, type RulesVersion } from './versions.js';

/** What the config says about the rules. */
export interface RuleSettings {
  severity?: Profile['severities'];
  rule_options?: Record<string, Record<string, unknown>>;
  overrides?: { pages: string[]; severity: Profile['severities'] }[];
  ignore?: { url?: string[]; codes?: string[] }[];
  skip_schemes?: string[];
  rules_version?: RulesVersion;
}

export interface ActiveRule {
  rule: Rule;
  options: object;
}

/** The severities in force on a page, and the rules that must run there. */
export interface Profile {
  id: string;
  severities: Record<string, Severity | 'off'>;
  /** The active rules for each hook. `checkPlainLink` lists the `checkLink` rules that also run on plain URLs. */
  rules: Record<Hook | 'checkPlainLink', ActiveRule[]>;
}

/** Returns the version that added a rule. All codes of a rule were added together, so the first code is enough. */
export function sinceOf({ codes }: Rule): RulesVersion | undefined {
  return Object.values(codes)[0]?.since;
}

/** The rules, with what the config says about them. */
export class RuleSet {
  readonly rules: readonly Rule[];
  readonly codes = new Map<string, { rule: Rule; definition: CodeDefinition }>();
  readonly version: RulesVersion;
  readonly skippedSchemes: Set<string>;
  readonly #settings: RuleSettings;
  readonly #overrides: { applies: UrlMatcher; severity: Profile['severities'] }[];
  readonly #ignores: { applies?: UrlMatcher; codes?: string[] }[];
  readonly #profiles = new Map<string, Profile>();

  constructor(all: readonly Rule[], settings: RuleSettings = {}) {
    const version = (this.version = settings.rules_version ?? LATEST_RULES);
    this.rules = all.filter((rule) => !isLater(sinceOf(rule), version));
    this.#settings = settings;
    for (const rule of this.rules) {
      for (const [code, definition] of Object.entries(rule.codes)) this.codes.set(code, { rule, definition });
    }
    this.#validate(all);
    this.skippedSchemes = new Set(
      (settings.skip_schemes ?? SKIPPED_SCHEMES).map((name) => name.toLowerCase().replace(/:$/, '')),
    );
    this.#overrides = (settings.overrides ?? []).map(({ pages, severity }) => ({
      applies: matcherFor(pages),
      severity,
    }));
    this.#ignores = (settings.ignore ?? []).map(({ url, codes }) => ({
      applies: url && matcherFor(url),
      codes,
    }));
  }

  definitionOf(code: string): { rule: Rule; definition: CodeDefinition } {
    const known = this.codes.get(code);
    if (!known) throw new Error(`the code "${code}" is not declared`);
    return known;
  }

  readonly hasTrait: HasTrait = (code, trait) =>
    this.codes.get(code)?.definition.traits?.includes(trait) ?? false;

  activate(rule: Rule): ActiveRule {
    return { rule, options: { ...rule.options, ...this.#settings.rule_options?.[rule.id] } };
  }

  profileFor(pageUrl: string): Profile {
    const applying = this.#overrides.map(({ applies }) => applies(pageUrl));
    const id = applying.map(Number).join('');
    let profile = this.#profiles.get(id);
    if (!profile) {
      const severities: Profile['severities'] = {};
      for (const [code, { rule }] of this.codes)
        severities[code] = this.#settings.severity?.[code] ?? rule.severity;
      for (const [index, { severity }] of this.#overrides.entries())
        if (applying[index]) Object.assign(severities, severity);
      const rules = this.rules
        .filter((rule) =>
          Object.entries(rule.codes).some(
            ([code, { blocksSuggestions }]) => severities[code] !== 'off' || blocksSuggestions,
          ),
        )
        .map((rule) => this.activate(rule));
      const having = (kind: Hook): ActiveRule[] => rules.filter(({ rule }) => rule[kind] !== undefined);
      profile = {
        id,
        severities,
        rules: {
          checkLink: having('checkLink'),
          checkAddress: having('checkAddress'),
          checkTarget: having('checkTarget'),
          checkDestination: having('checkDestination'),
          checkDocument: having('checkDocument'),
          checkPlainLink: having('checkLink').filter(({ rule }) => !rule.skipsPlainUrls),
        },
      };
      this.#profiles.set(id, profile);
    }
    return profile;
  }

  /** `spellings` are the URL as resolved and as written: users copy either into the config. */
  ignores(code: string, spellings: string[]): boolean {
    return this.#ignores.some(
      ({ applies, codes }) => (codes?.includes(code) ?? true) && (!applies || spellings.some(applies)),
    );
  }

  /** Validates the config against all rules, because it may name rules that `rules_version` leaves out. */
  #validate(all: readonly Rule[]): void {
    const { severity = {}, overrides = [], ignore = [], rule_options = {} } = this.#settings;
    const known = (kind: string, valid: string[], path: PropertyKey[], name: string): void => {
      if (!valid.includes(name)) throw new OptionError(path, unknownName(kind, name, valid));
    };
    const codes = all.flatMap((rule) => Object.keys(rule.codes));
    for (const code of Object.keys(severity)) known('code', codes, ['severity', code], code);
    for (const [index, override] of overrides.entries()) {
      for (const code of Object.keys(override.severity))
        known('code', codes, ['overrides', index, 'severity', code], code);
    }
    for (const [index, entry] of ignore.entries()) {
      for (const code of entry.codes ?? []) known('code', codes, ['ignore', index, 'codes'], code);
    }
    const defaultsByRule = new Map(
      all.flatMap(({ id, options }) => (options ? [[id, options as Record<string, unknown>]] : [])),
    );
    for (const [id, given] of Object.entries(rule_options)) {
      known('rule with options', [...defaultsByRule.keys()], ['rule_options', id], id);
      const defaults = defaultsByRule.get(id) ?? {};
      for (const [name, value] of Object.entries(given)) {
        const path = ['rule_options', id, name];
        known('option', Object.keys(defaults), path, name);
        if (!hasTypeOf(defaults[name], value)) {
          throw new OptionError(path, `expected a value like ${JSON.stringify(defaults[name])}.`);
        }
      }
    }
  }
}

function hasTypeOf(model: unknown, value: unknown): boolean {
  if (!Array.isArray(model)) return typeof model === typeof value && !Array.isArray(value);
  return Array.isArray(value) && (model.length === 0 || value.every((item) => hasTypeOf(model[0], item)));
}
