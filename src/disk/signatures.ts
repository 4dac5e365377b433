/** A pattern for each kind of output. It matches that output from every released version, and no other file. */
export const SIGNATURES = {
  text: /^(?:Checked [\d,]+ pages? and [\d,]+ URLs? in |Read [\d,]+ rows? with [\d,]+ distinct |[\d,]+ rows?: [\d,]+ passed, )/m,
  sarif: /"driver":\s*\{\s*"name":\s*"hreflint"/,
  gitlab: /^\[\s*(?:\]\s*$|\{"check_name":"\w+","severity":"\w+","description":)/,
  json: /"tool":\s*\{\s*"name":\s*"hreflint"/,
  html: /^<!doctype html>\s<html lang="en"><head><meta charset="utf-8" \/>.{0,600}<title>URL report: /s,
  csv: /^(?:Severity,Code,Problem,Page,|Row,Result,Old URL,Planned URL,)/,
  markdown: /^## hreflint: /,
  junit: /<testsuites name="hreflint"/,
  /** The table of `list --output`. */
  table: /^[^\n]*[,;\t|]normalized[,;\t|]key\r?\n/,
};

/** An HTML or Markdown report that lies in a site's folder is not a page of that site. */
export function isOwnReport(bytes: Buffer): boolean {
  const opening = bytes.toString('latin1', 0, 800);
  return SIGNATURES.html.test(opening) || SIGNATURES.markdown.test(opening);
}
