function proxyIn(name: string): string | undefined {
  const value = (process.env[name] || process.env[name.toUpperCase()])?.trim();
  // As in curl, a proxy without a scheme speaks HTTP.
  return value ? value.replace(/^(?![a-z\d]+:\/\/)/i, 'http://') : undefined;
}

/** Returns the proxies that the environment names, or undefined if it names none. */
export function proxiesOfEnvironment(): { httpProxy?: string; httpsProxy?: string } | undefined {
  const [httpProxy, httpsProxy] = [proxyIn('http_proxy'), proxyIn('https_proxy')];
  return (httpProxy ?? httpsProxy) ? { httpProxy, httpsProxy } : undefined;
}
