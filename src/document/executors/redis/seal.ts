import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';

const CIPHER = 'aes-256-gcm';

/** A message as it passes through Redis. It is encrypted if the crawl has secrets, since pages may echo them. */
export type Sealed<Message> = { plain: Message } | { nonce: string; tag: string; text: string };

export function seal<Message>(message: Message, key: Buffer | undefined): Sealed<Message> {
  if (!key) return { plain: message };
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, key, nonce);
  const text = Buffer.concat([cipher.update(JSON.stringify(message)), cipher.final()]).toString('base64');
  return { nonce: nonce.toString('base64'), tag: cipher.getAuthTag().toString('base64'), text };
}

export function unseal<Message>(sealed: Sealed<Message>, key: Buffer | undefined): Message {
  if ('plain' in sealed) {
    if (key) throw new Error('a message in Redis is not encrypted, although the crawl has secrets');
    return sealed.plain;
  }
  const decipher = createDecipheriv(CIPHER, key ?? '', Buffer.from(sealed.nonce, 'base64'));
  decipher.setAuthTag(Buffer.from(sealed.tag, 'base64'));
  return JSON.parse(
    Buffer.concat([decipher.update(sealed.text, 'base64'), decipher.final()]).toString(),
  ) as Message;
}
