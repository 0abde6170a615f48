import { useEffect, useState } from "react";
import { readKey, saveKey } from "@/lib/storage/keys";
import { allowAddress } from "./allow-address";

interface Credentials {
  address: string;
  key: string;
}

/** The address and key of a service's form. A stored key is never put back into the page. */
export function useCredentials(purpose: string, savedAddress: string) {
  const [address, setAddress] = useState(savedAddress);
  const [key, setKey] = useState("");
  const [hasKey, setHasKey] = useState(false);
  const url = URL.parse(address);
  useEffect(() => void readKey(purpose, address).then((stored) => setHasKey(Boolean(stored))), [purpose, address]);

  return {
    address,
    host: url?.host,
    key,
    /** Whether one is stored for this address. */
    hasKey,
    setKey,
    setAddress(typed: string) {
      // A key that was typed for one site must not follow the form to another.
      if (url && URL.parse(typed)?.origin !== url.origin) setKey("");
      setAddress(typed);
    },
    /** Asks Chrome for the address, so call it straight from a click. */
    async connect(): Promise<Credentials> {
      const allowed = await allowAddress(address.trim().replace(/\/(chat\/completions|audio\/transcriptions)\/*$/, ""));
      const used = key.trim() || ((await readKey(purpose, allowed)) ?? "");
      if (/[^!-~]/.test(used)) throw new Error("The key has a space or a character that no key has. Copy it again.");
      return { address: allowed, key: used };
    },
    /** Stores this key in place of the one before. An empty one leaves none. */
    async store(credentials: Credentials) {
      await saveKey(purpose, savedAddress, "");
      await saveKey(purpose, credentials.address, credentials.key);
      setAddress(credentials.address);
      setKey("");
      setHasKey(credentials.key !== "");
    },
  };
}
