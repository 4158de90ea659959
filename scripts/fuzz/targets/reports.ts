import { goEvents } from "../../../packages/toolchains/src/reports/go.js";
import { casesInJestReport } from "../../../packages/toolchains/src/reports/jest.js";
import { casesInJunit } from "../../../packages/toolchains/src/reports/junit.js";
import { libtest } from "../../../packages/toolchains/src/reports/libtest.js";
import { casesInTap } from "../../../packages/toolchains/src/reports/tap.js";
import { unittestLines } from "../../../packages/toolchains/src/reports/unittest.js";
import type { Target } from "../target.js";

function read(text: string): void {
  const run = { stdout: text, stderr: text, report: text, exitCode: 1, start: 0 };
  for (const reporter of [goEvents, libtest, unittestLines]) {
    reporter.read(run);
    reporter.forPeople?.(text);
  }
  casesInJestReport(run);
  casesInJunit(text);
  casesInTap(text);
}

export const target: Target = {
  seeds: [
    '{"success":false,"testResults":[{"name":"a.test.js","status":"failed","message":"","assertionResults":[{"fullName":"adds","title":"adds","ancestorTitles":[],"status":"failed","failureMessages":["no"]}]}]}',
    '{"Action":"run","Package":"a","Test":"TestA"}\n{"Action":"output","Package":"a","Test":"TestA","Output":"no\\n"}\n{"Action":"fail","Package":"a","Test":"TestA"}\n',
    '<testsuites><testsuite name="a"><testcase classname="a" name="b"><failure message="no"><![CDATA[x]]></failure></testcase><testcase name="c"><skipped/></testcase></testsuite></testsuites>',
    "TAP version 13\n# Subtest: a\n    not ok 1 - b\n      ---\n      error: no\n      ...\nok 1 - a # SKIP\n1..1\n",
    "     Running unittests src/lib.rs (target/a)\nrunning 1 test\ntest a::b ... FAILED\n\nfailures:\n\n---- a::b stdout ----\nno\n\ntest result: FAILED. 0 passed; 1 failed\n",
    "test_a (m.C.test_a) ... FAIL\n\n======\nFAIL: test_a (m.C.test_a)\n------\nno\n\nRan 1 test in 0.0s\n\nFAILED (failures=1)\n",
  ],
  tokens: [...'{}[]<>"&#', "null", "</", " ... ", "\nnot ok ", "\n    ", "---"],
  run: (loop) => loop(read),
};
