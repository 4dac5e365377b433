/** Matches a part of a text that a program made up: a UUID, a long number, a hash or a token. */
export const GENERATED =
  /(?<![%a-z\d])(?:\d{8,}|(?=(?:[a-z]*\d){3})[a-z\d]{16,}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})/i;
