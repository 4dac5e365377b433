// A browser may refuse storage to a local file. The report still works then, but remembers nothing.

export function recall(key: string): string | null {
  try {
    return localStorage.getItem(`hreflint ${key}`);
  } catch {
    return null;
  }
}

export function remember(key: string, value: string): boolean {
  try {
    localStorage.setItem(`hreflint ${key}`, value);
    return true;
  } catch {
    return false;
  }
}
