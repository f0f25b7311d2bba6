// Closes a sealed box, as PyNaCl does. Only a sealed hole loads this.
import sodium from "libsodium-wrappers";

await sodium.ready;

export function seal(message: Uint8Array, publicKey: Uint8Array): Uint8Array {
  return sodium.crypto_box_seal(message, publicKey);
}
