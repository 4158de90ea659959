import { statusOf } from "@nerviz/markdown/fields";

const APPROVED = ["approved", "implemented", "implemented-blocked"];

/** Any other status, or none, is a draft's. */
export function isApproved(text: string | undefined): boolean {
  return APPROVED.includes(statusOf(text) ?? "");
}

export function isImplemented(text: string | undefined): boolean {
  return statusOf(text) === "implemented";
}
