import { KeyObject, randomBytes } from "node:crypto";
import { isIP } from "node:net";
import * as x509 from "@peculiar/x509";

const ALGORITHM = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const NAME = "CN=Proofline session";
const DAY_MS = 24 * 60 * 60_000;

/** Lets the proxy stand in for a private registry. Its key lives in memory, for one session, which alone trusts it. */
export interface Authority {
  certificate: string;
  issue(hostname: string): Promise<{ key: string; cert: string }>;
}

export async function createAuthority(): Promise<Authority> {
  const own = await newKeys();
  const sign = (subject: string, publicKey: CryptoKey, extensions: x509.Extension[]) =>
    x509.X509CertificateGenerator.create({
      serialNumber: `01${randomBytes(15).toString("hex")}`,
      subject,
      issuer: NAME,
      notBefore: new Date(Date.now() - DAY_MS),
      notAfter: new Date(Date.now() + 30 * DAY_MS),
      publicKey,
      signingKey: own.privateKey,
      signingAlgorithm: ALGORITHM,
      extensions,
    }).then((certificate) => certificate.toString("pem"));

  return {
    certificate: await sign(NAME, own.publicKey, [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
      await x509.SubjectKeyIdentifierExtension.create(own.publicKey),
    ]),
    async issue(hostname) {
      const { publicKey, privateKey } = await newKeys();
      const cert = await sign("CN=Private registry", publicKey, [
        new x509.SubjectAlternativeNameExtension([{ type: isIP(hostname) ? "ip" : "dns", value: hostname }]),
        new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
        await x509.AuthorityKeyIdentifierExtension.create(own.publicKey),
      ]);
      return { cert, key: KeyObject.from(privateKey).export({ type: "pkcs8", format: "pem" }).toString() };
    },
  };
}

function newKeys(): Promise<CryptoKeyPair> {
  return crypto.subtle.generateKey(ALGORITHM, true, ["sign", "verify"]);
}
