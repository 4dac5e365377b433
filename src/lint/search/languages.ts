import { iso31661Alpha2ToAlpha3 } from 'iso-3166/1-a2-to-1-a3.js';
import languages from 'iso-639-1';

/** Language tags are case-insensitive (RFC 5646, 2.1.1), but `Intl` knows a script only as `Hans`. */
function inTitleCase(script: string): string {
  return script.charAt(0).toUpperCase() + script.slice(1).toLowerCase();
}

/**
 * Whether `code` is `x-default`, or an ISO 639-1 language followed by an optional script and an optional ISO 3166-1
 * region.
 */
export function isHreflangCode(code: string): boolean {
  const [, language, script, region] = /^([a-z]{2})(?:-([a-z]{4}))?(?:-([a-z]{2}))?$/i.exec(code) ?? [];
  if (language === undefined) return code.toLowerCase() === 'x-default';
  return (
    languages.validate(language.toLowerCase()) &&
    (script === undefined ||
      new Intl.DisplayNames('en', { type: 'script', fallback: 'none' }).of(inTitleCase(script)) !==
        undefined) &&
    (region === undefined || region.toUpperCase() in iso31661Alpha2ToAlpha3)
  );
}

function localeOf(tag: string): Intl.Locale | undefined {
  try {
    return new Intl.Locale(tag);
  } catch {
    return undefined;
  }
}

/** Returns the code that an invalid one probably stands for: `en-GB` for `en_UK`, or `ja` for the country `jp`. */
export function meantHreflangCode(code: string): string | undefined {
  const [first = '', ...rest] = code.trim().split(/[-_ ]/);
  if (/^(?:x.?)?default$/i.test(code.trim())) return 'x-default';
  const isCountry = first.toUpperCase() in iso31661Alpha2ToAlpha3;
  const guesses = [
    localeOf([first, ...rest].join('-'))?.baseName,
    isCountry && rest.length === 1 ? localeOf(`${rest[0]}-${first}`)?.baseName : undefined,
    localeOf(first)?.language,
    isCountry ? localeOf(`und-${first}`)?.maximize().language : undefined,
  ];
  return guesses.find((guess) => guess !== undefined && isHreflangCode(guess));
}
