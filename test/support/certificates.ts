import { execFileSync } from 'node:child_process';

/** Writes `<name>.key` and `<name>.pem` into `cwd`. It signs itself, unless it is issued `by` another one there. */
export function issueCertificate(
  cwd: string,
  name: string,
  { by, ip }: { by?: string; ip?: string } = {},
): void {
  const issuer = by ? ` -CA ${by}.pem -CAkey ${by}.key` : '';
  const host = ip ? ` -addext subjectAltName=IP:${ip}` : '';
  openssl(
    cwd,
    `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name} -keyout ${name}.key -out ${name}.pem${issuer}${host}`,
  );
}

export function openssl(cwd: string, words: string): void {
  execFileSync('openssl', words.split(' '), { cwd, stdio: 'ignore' });
}
