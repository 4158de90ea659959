// What the scripted model writes into the bank, in the tour and under the real client.

export const INIT: readonly string[] = ["init", "--blueprint", "hexagonal"];

export const SPEC_FILE = "docs/use-cases/UC-001-withdraw/UC-001-spec.md";
export const SPEC = `---
status: draft
---
# UC-001: Withdraw money

## Goal
A customer takes money out of their account.

## Flow
They name an amount, and the balance falls by it.

## Rules
R1. A customer may take out the whole balance, and no more.

## Failures
None but R1.

## Checklist
- [ ] R1 in the domain
`;

export const COMPOSE = "services:\n  db:\n    image: postgres:17\n";

export const CODE_FILE = "src/domain/withdraw.ts";
/** It is badly laid out, and its comparison is off by one. */
export const CODE = `import {type Account,checkAmount,Refusal} from './account.js'
export function withdraw(account:Account,cents:number):Account{checkAmount(cents)
if(cents>=account.cents)throw new Refusal('The balance is too low.')
return {...account,cents:account.cents-cents}}
`;
export const CODE_WITH_FRAMEWORK = `import type { Request } from "express";\n${CODE}`;
export const FIX = ["cents >= account.cents", "cents > account.cents"] as const;

export const TEST_FILE = "src/domain/withdraw.test.ts";
export const TEST = `import { expect, test } from "vitest";
import { withdraw } from "./withdraw.js";

test("UC-001 R1: the whole balance can be taken out, and no more", () => {
  expect(withdraw({ id: "a", cents: 100 }, 100).cents).toBe(0);
  expect(() => withdraw({ id: "a", cents: 100 }, 101)).toThrow("too low");
});
`;
