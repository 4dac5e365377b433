const UUID = String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}`;

/**
 * Returns the pattern for a part of a text that a program made up, such as a hash, a token or a UUID. That is a run of
 * at least `shortest` letters and digits with at least `digits` digits among them. Where a wrong guess costs more
 * than a missed one, ask for more of both.
 */
export function generatedPattern({ shortest, digits }: { shortest: number; digits: number }): RegExp {
  const run = String.raw`(?=\d{0,200}[a-z])(?=(?:[a-z]{0,200}\d){${digits}})[a-z\d]{${shortest},}`;
  return new RegExp(String.raw`(?<![%a-z\d])(?:${run}|${UUID})`, 'gi');
}

/** Matches only text that a program has certainly generated. */
export const GENERATED = generatedPattern({ shortest: 16, digits: 3 });
