# What a project must hear when an export takes it to a new revision of the kit. `when` is a path that makes the note apply.
# `adds` are the parts of the config that are merged into one that the user has edited.
- revision: 2
  adds:
    - classes
    - modes.spec
    - modes.lint
    - modes.guard.deny
    - modes.guard.protect
    - modes.check.patterns
    - modes.schema.aheadOfCode
  notes:
    - text: An agent's `git push`, and its approval of a spec, now ask you.
    - text: The rules for code are now held at each edit. Old code passes, and `nerviz check` lists what it breaks.
    - when: docs/use-cases/UC-*
      text: To become `implemented`, a spec now needs a test that names each of its rules, such as "UC-001 R1". `nerviz spec` lists the gaps.
    - whenKept: nerviz.*.yaml
      text: Your territories and boundaries are as you left them. The export's own also let the executor write contracts and migrations, keep it out of the acceptance tests, and let a design write docs/decisions.
    - whenKept: .github/workflows/nerviz.yml
      text: Your workflow was kept. If it runs `doctor --gate`, that now fails on old code too. The export's own runs `ci`, which counts new faults only.
