export function number(value: number): string {
  return String(Math.round(value * 100) / 100).replace(/\B(?<!\.\d*)(?=(\d{3})+\b)/g, ',');
}

/** Returns a number with its noun, such as `1 page` or `1,200 pages`. */
export function count(value: number, noun: string): string {
  return `${number(value)} ${noun}${value === 1 ? '' : 's'}`;
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function capitalized(text: string): string {
  return text.replace(/^./u, (first) => first.toUpperCase());
}
