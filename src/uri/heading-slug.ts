/** Returns the id that VitePress makes of a heading. It does the same to the fragment of each link. */
export function vitepressSlug(text: string): string {
  const words = text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .match(/[^\0-/:-@[-`{-~“”‘’\s]+/g);
  return (words ?? []).join('-').replace(/^\d/, '_$&').toLowerCase();
}
