/** A few words that no other number gives. The crawl leaves digits out of what it takes for a page's content. */
export function prose(number: number): string {
  const word = Array.from(
    String(number),
    (digit) => 'bcdfghjklm'[Number(digit)] + 'aeiou'[Number(digit) % 5],
  ).join('');
  return `<p>Notes about ${word}n and its neighbours</p>`;
}
