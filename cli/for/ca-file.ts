import { X509Certificate } from "node:crypto";
import { decode } from "../../capabilities/base/decode";
import { errorText, quote } from "../../capabilities/base/text";
import { readBounded } from "../../capabilities/kube/kubeconfig/read-file";

/**
 * The certificates of --cacert as clean PEM, without the text or keys between them. Node.js would
 * drop a damaged one, and all that follow it, without a word.
 */
export function readCaFile(path: string): string {
  try {
    const blocks = decode(readBounded(path)).split("-----BEGIN CERTIFICATE-----").slice(1);
    if (blocks.length === 0) throw new Error('it must be PEM, with a line "BEGIN CERTIFICATE"');
    return blocks.map(certificateOf).join("");
  } catch (error) {
    throw new Error(`--cacert ${quote(path)}: ${errorText(error)}`, { cause: error });
  }
}

function certificateOf(block: string, index: number): string {
  try {
    const [base64 = ""] = /^[^-]*(?=-----END CERTIFICATE-----)/.exec(block) ?? [];
    return new X509Certificate(Buffer.from(base64, "base64")).toString();
  } catch {
    throw new Error(`certificate ${index + 1} is damaged or cut short`);
  }
}
