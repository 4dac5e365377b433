const OPENING =
  /^(?:## hreflint: |<!doctype html>\s<html lang="en"><head><meta charset="utf-8" \/>.{0,600}<title>URL report: )/s;

/** Whether a file is an HTML or Markdown report that hreflint wrote. Such a file is no part of a site. */
export function isOwnReport(bytes: Buffer): boolean {
  return OPENING.test(bytes.toString('latin1', 0, 800));
}
