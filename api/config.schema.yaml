$schema: http://json-schema.org/draft-07/schema#
type: object
properties:
  $schema:
    type: string
  extends:
    default: []
    type:
      - array
      - string
    items:
      type: string
      minLength: 1
  locked:
    type: boolean
  hosts:
    minItems: 1
    type:
      - array
      - string
    items:
      type: string
      enum:
        - claude-code
        - codex
        - copilot
        - gemini
        - opencode
        - cursor
  transport:
    type: string
    enum:
      - process
      - resident
  classes:
    anyOf:
      - type: object
        propertyNames:
          type: string
        additionalProperties:
          type: object
          properties:
            skills:
              type:
                - array
                - string
              items:
                type: string
                minLength: 1
            agents:
              default: []
              type:
                - array
                - string
              items:
                type: string
                minLength: 1
            writeAllow:
              type:
                - array
                - string
              items:
                type: string
            overrides:
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: object
                properties:
                  writeAllow:
                    type:
                      - array
                      - string
                    items:
                      type: string
                required:
                  - writeAllow
                additionalProperties: false
            cannotCall:
              default: []
              type:
                - array
                - string
              items:
                type: string
                minLength: 1
            sticky:
              default: false
              type: boolean
          additionalProperties: false
      - type: "null"
  modes:
    type: object
    properties:
      audit:
        description: Records what each skill and agent did, what it cost, and what was
          refused.
        anyOf:
          - type: object
            properties:
              dir:
                default: .nerviz/audit
                type: string
                minLength: 1
              skip:
                type:
                  - array
                  - string
                items:
                  type: string
                  minLength: 1
              prices:
                default: {}
                type: object
                propertyNames:
                  type: string
                additionalProperties:
                  type: object
                  properties:
                    input:
                      type: number
                      minimum: 0
                    output:
                      type: number
                      minimum: 0
                    cacheRead:
                      type: number
                      minimum: 0
                    cacheWrite5m:
                      type: number
                      minimum: 0
                    cacheWrite1h:
                      type: number
                      minimum: 0
                  required:
                    - input
                    - output
                    - cacheRead
                    - cacheWrite5m
                    - cacheWrite1h
                  additionalProperties: false
              level:
                default: block
                type: string
                enum:
                  - block
                  - warn
              for:
                minItems: 1
                type:
                  - array
                  - string
                items:
                  type: string
                  minLength: 1
              timeoutSeconds:
                type: number
                exclusiveMinimum: 0
                maximum: 86400
              maxBlocks:
                type: integer
                minimum: 0
                maximum: 9007199254740991
            additionalProperties: false
          - type: boolean
          - type: "null"
      check:
        description: Holds architecture boundaries and banned patterns, and brings
          compile errors back after each edit.
        anyOf:
          - type: object
            properties:
              boundaries:
                type: array
                items:
                  type: object
                  properties:
                    id:
                      type: string
                      pattern: ^[\w.-]+$
                    verdict:
                      default: block
                      type: string
                      enum:
                        - block
                        - ask
                        - warn
                    reason:
                      type: string
                    examples:
                      type: object
                      properties:
                        refuses:
                          default: []
                          type:
                            - array
                            - string
                          items:
                            type: string
                            minLength: 1
                        passes:
                          default: []
                          type:
                            - array
                            - string
                          items:
                            type: string
                            minLength: 1
                      additionalProperties: false
                    in:
                      type:
                        - array
                        - string
                      items:
                        type: string
                    forbid:
                      type:
                        - array
                        - string
                      items:
                        type: string
                    allowOnly:
                      type:
                        - array
                        - string
                      items:
                        type: string
                    forbidPackages:
                      type:
                        - array
                        - string
                      items:
                        type: string
                    allowOnlyPackages:
                      type:
                        - array
                        - string
                      items:
                        type: string
                  required:
                    - in
                  additionalProperties: false
              patterns:
                type: array
                items:
                  type: object
                  properties:
                    id:
                      type: string
                      pattern: ^[\w.-]+$
                    verdict:
                      default: block
                      type: string
                      enum:
                        - block
                        - ask
                        - warn
                    reason:
                      type: string
                    examples:
                      type: object
                      properties:
                        refuses:
                          default: []
                          type:
                            - array
                            - string
                          items:
                            type: string
                            minLength: 1
                        passes:
                          default: []
                          type:
                            - array
                            - string
                          items:
                            type: string
                            minLength: 1
                      additionalProperties: false
                    forbid:
                      type:
                        - array
                        - string
                      items:
                        type: string
                    in:
                      default:
                        - "**"
                      type:
                        - array
                        - string
                      items:
                        type: string
                    where:
                      type: string
                      enum:
                        - code
                        - anywhere
                    unless:
                      type:
                        - array
                        - string
                      items:
                        type: string
                    within:
                      type: integer
                      minimum: 0
                      maximum: 9007199254740991
                  required:
                    - forbid
                  additionalProperties: false
              commands:
                type: array
                items:
                  type: object
                  properties:
                    files:
                      default:
                        - "**"
                      type:
                        - array
                        - string
                      items:
                        type: string
                    run:
                      type:
                        - array
                        - string
                      items:
                        type: string
                    cwd:
                      type: string
                      minLength: 1
                    on:
                      default:
                        - edit
                      type:
                        - array
                        - string
                      items:
                        type: string
                        enum:
                          - edit
                          - stop
                          - commit
                  required:
                    - run
                  additionalProperties: false
              slowSeconds:
                default: 15
                type: number
                exclusiveMinimum: 0
              level:
                default: block
                type: string
                enum:
                  - block
                  - warn
              for:
                minItems: 1
                type:
                  - array
                  - string
                items:
                  type: string
                  minLength: 1
              timeoutSeconds:
                type: number
                exclusiveMinimum: 0
                maximum: 86400
              maxBlocks:
                type: integer
                minimum: 0
                maximum: 9007199254740991
            additionalProperties: false
          - type: boolean
          - type: "null"
      compose:
        description: Checks that the Docker Compose stack really comes up, and that the
          host can reach it.
        anyOf:
          - type: object
            properties:
              exited:
                default: block
                type: string
                enum:
                  - block
                  - warn
              files:
                minItems: 1
                type:
                  - array
                  - string
                items:
                  type: string
                  minLength: 1
              ignore:
                default: []
                type: array
                items:
                  type: object
                  properties:
                    rule:
                      type:
                        - array
                        - string
                      items:
                        type: string
                        enum:
                          - exited
                          - restarting
                          - unhealthy
                          - port-taken
                          - port-clash
                          - advertised-address
                          - image-tag
                          - app-default
                          - invalid-file
                          - unchecked
                    service:
                      minItems: 1
                      type:
                        - array
                        - string
                      items:
                        type: string
                        minLength: 1
                  additionalProperties: false
              level:
                default: block
                type: string
                enum:
                  - block
                  - warn
              for:
                minItems: 1
                type:
                  - array
                  - string
                items:
                  type: string
                  minLength: 1
              timeoutSeconds:
                type: number
                exclusiveMinimum: 0
                maximum: 86400
              maxBlocks:
                type: integer
                minimum: 0
                maximum: 9007199254740991
            additionalProperties: false
          - type: boolean
          - type: "null"
      context:
        description: Hands each agent the files or sections that it needs, as it starts
          or first touches a file.
        anyOf:
          - type: object
            properties:
              inject:
                type: array
                items:
                  type: object
                  properties:
                    to:
                      type:
                        - array
                        - string
                      items:
                        type: string
                        minLength: 1
                    paths:
                      type:
                        - array
                        - string
                      items:
                        type: string
                    file:
                      type: string
                      minLength: 1
                    sections:
                      default: []
                      type:
                        - array
                        - string
                      items:
                        type: string
                        minLength: 1
                    header:
                      type: string
                  required:
                    - file
                  additionalProperties: false
              ruleFiles:
                default: true
                type: boolean
              maxChars:
                default: 9000
                type: integer
                exclusiveMinimum: 0
                maximum: 9007199254740991
              level:
                default: block
                type: string
                enum:
                  - block
                  - warn
              for:
                minItems: 1
                type:
                  - array
                  - string
                items:
                  type: string
                  minLength: 1
              timeoutSeconds:
                type: number
                exclusiveMinimum: 0
                maximum: 86400
              maxBlocks:
                type: integer
                minimum: 0
                maximum: 9007199254740991
            additionalProperties: false
          - type: boolean
          - type: "null"
      format:
        description: Formats each file that the agent writes, with the formatter that
          the project configures.
        anyOf:
          - type: object
            properties:
              commands:
                type: array
                items:
                  type: object
                  properties:
                    files:
                      default:
                        - "**"
                      type:
                        - array
                        - string
                      items:
                        type: string
                    run:
                      type:
                        - array
                        - string
                      items:
                        type: string
                    cwd:
                      type: string
                      minLength: 1
                    on:
                      default:
                        - edit
                      type:
                        - array
                        - string
                      items:
                        type: string
                        enum:
                          - edit
                          - stop
                  required:
                    - run
                  additionalProperties: false
              level:
                default: block
                type: string
                enum:
                  - block
                  - warn
              for:
                minItems: 1
                type:
                  - array
                  - string
                items:
                  type: string
                  minLength: 1
              timeoutSeconds:
                type: number
                exclusiveMinimum: 0
                maximum: 86400
              maxBlocks:
                type: integer
                minimum: 0
                maximum: 9007199254740991
            additionalProperties: false
          - type: boolean
          - type: "null"
      guard:
        description: Holds territories, frozen specs, secrets and git's history, for
          file tools and the shell alike.
        anyOf:
          - type: object
            properties:
              rules:
                default: {}
                type: object
                propertyNames:
                  type: string
                  enum:
                    - force-push
                    - force-with-lease
                    - delete-remote-branch
                    - skip-git-hooks
                    - wipe
                    - discard-work
                    - secret-read
                    - secret-commit
                    - self-protection
                    - drop-data
                    - delete-volume
                    - delete-cluster-resource
                    - destroy-infrastructure
                    - delete-cloud-resource
                    - delete-backup
                    - erase-disk
                    - publish
                    - forge-admin
                additionalProperties:
                  type: string
                  enum:
                    - block
                    - ask
                    - warn
                    - off
              deny:
                type: array
                items:
                  type: object
                  properties:
                    id:
                      type: string
                      pattern: ^[\w.-]+$
                    verdict:
                      default: block
                      type: string
                      enum:
                        - block
                        - ask
                        - warn
                    reason:
                      type: string
                    examples:
                      type: object
                      properties:
                        refuses:
                          default: []
                          type:
                            - array
                            - string
                          items:
                            type: string
                            minLength: 1
                        passes:
                          default: []
                          type:
                            - array
                            - string
                          items:
                            type: string
                            minLength: 1
                      additionalProperties: false
                    run:
                      type:
                        - array
                        - string
                      items:
                        type: string
                        minLength: 1
                    tool:
                      type:
                        - array
                        - string
                      items:
                        type: string
                        minLength: 1
                    unless:
                      type:
                        - array
                        - string
                      items:
                        type: string
                        minLength: 1
                    for:
                      type:
                        - array
                        - string
                      items:
                        type: string
                        minLength: 1
                  additionalProperties: false
              protect:
                type: array
                items:
                  type: object
                  properties:
                    id:
                      type: string
                      pattern: ^[\w.-]+$
                    verdict:
                      default: block
                      type: string
                      enum:
                        - block
                        - ask
                        - warn
                    reason:
                      type: string
                    examples:
                      type: object
                      properties:
                        refuses:
                          default: []
                          type:
                            - array
                            - string
                          items:
                            type: string
                            minLength: 1
                        passes:
                          default: []
                          type:
                            - array
                            - string
                          items:
                            type: string
                            minLength: 1
                      additionalProperties: false
                    files:
                      type:
                        - array
                        - string
                      items:
                        type: string
                    generated:
                      default: false
                      type: boolean
                    existing:
                      type: boolean
                  required:
                    - files
                  additionalProperties: false
              branches:
                default: []
                type:
                  - array
                  - string
                items:
                  type: string
                  minLength: 1
              secrets:
                type:
                  - array
                  - string
                items:
                  type: string
              secretReads:
                default: shown
                type: string
                enum:
                  - shown
                  - any
              unknownWrites:
                default: allow
                type: string
                enum:
                  - allow
                  - ask
              sweep:
                default:
                  ignore: []
                anyOf:
                  - type: boolean
                    const: false
                  - type: object
                    properties:
                      ignore:
                        default: []
                        type:
                          - array
                          - string
                        items:
                          type: string
                    additionalProperties: false
              freeze:
                default: []
                type: array
                items:
                  type: object
                  properties:
                    folders:
                      default:
                        - docs/use-cases/UC-*
                      type:
                        - array
                        - string
                      items:
                        type: string
                    spec:
                      default: UC-*-spec.md
                      type: string
                      minLength: 1
                    statuses:
                      default:
                        - approved
                        - implemented
                        - implemented-blocked
                      type:
                        - array
                        - string
                      items:
                        type: string
                        minLength: 1
                    transitions:
                      default:
                        approved:
                          - implemented
                          - implemented-blocked
                        implemented:
                          - approved
                        implemented-blocked:
                          - approved
                      type: object
                      propertyNames:
                        type: string
                      additionalProperties:
                        type:
                          - array
                          - string
                        items:
                          type: string
                          minLength: 1
                    tickWhile:
                      default:
                        - approved
                        - implemented
                        - implemented-blocked
                      type:
                        - array
                        - string
                      items:
                        type: string
                        minLength: 1
                    exempt:
                      default:
                        - CHANGELOG.md
                      type:
                        - array
                        - string
                      items:
                        type: string
                        minLength: 1
                  additionalProperties: false
              level:
                default: block
                type: string
                enum:
                  - block
                  - warn
              for:
                minItems: 1
                type:
                  - array
                  - string
                items:
                  type: string
                  minLength: 1
              timeoutSeconds:
                type: number
                exclusiveMinimum: 0
                maximum: 86400
              maxBlocks:
                type: integer
                minimum: 0
                maximum: 9007199254740991
            additionalProperties: false
          - type: boolean
          - type: "null"
      lint:
        description: Holds the stop and the commit on what the project's own linters
          newly find.
        anyOf:
          - type: object
            properties:
              commands:
                type: array
                items:
                  type: object
                  properties:
                    files:
                      default:
                        - "**"
                      type:
                        - array
                        - string
                      items:
                        type: string
                    run:
                      type:
                        - array
                        - string
                      items:
                        type: string
                    cwd:
                      type: string
                      minLength: 1
                    on:
                      default:
                        - stop
                        - commit
                      type:
                        - array
                        - string
                      items:
                        type: string
                        enum:
                          - stop
                          - commit
                  required:
                    - run
                  additionalProperties: false
              warnings:
                default: false
                type: boolean
              level:
                default: block
                type: string
                enum:
                  - block
                  - warn
              for:
                minItems: 1
                type:
                  - array
                  - string
                items:
                  type: string
                  minLength: 1
              timeoutSeconds:
                type: number
                exclusiveMinimum: 0
                maximum: 86400
              maxBlocks:
                type: integer
                minimum: 0
                maximum: 9007199254740991
            additionalProperties: false
          - type: boolean
          - type: "null"
      proof:
        description: Holds the stop until the code that was written has been run, and
          the answer shows it.
        anyOf:
          - type: object
            properties:
              execution:
                default: true
                type: boolean
              prediction:
                default: false
                type: boolean
              todo:
                type: object
                properties:
                  file:
                    default: TODO.md
                    type: string
                    minLength: 1
                additionalProperties: false
              sections:
                default: []
                type:
                  - array
                  - string
                items:
                  type: string
                  minLength: 1
              output:
                default: []
                type:
                  - array
                  - string
                items:
                  type: string
                  minLength: 1
              profiles:
                default: {}
                type: object
                propertyNames:
                  type: string
                additionalProperties:
                  type: object
                  properties:
                    sections:
                      default: []
                      type:
                        - array
                        - string
                      items:
                        type: string
                        minLength: 1
                    output:
                      default: []
                      type:
                        - array
                        - string
                      items:
                        type: string
                        minLength: 1
                  additionalProperties: false
              cite:
                type: object
                properties:
                  file:
                    type: string
                    minLength: 1
                  pattern:
                    default: R\d+
                    type: string
                    minLength: 1
                  atLeast:
                    default: 0
                    type: integer
                    minimum: 0
                    maximum: 9007199254740991
                required:
                  - file
                additionalProperties: false
              ignore:
                default: []
                type:
                  - array
                  - string
                items:
                  type: string
              level:
                default: block
                type: string
                enum:
                  - block
                  - warn
              for:
                minItems: 1
                type:
                  - array
                  - string
                items:
                  type: string
                  minLength: 1
              timeoutSeconds:
                type: number
                exclusiveMinimum: 0
                maximum: 86400
              maxBlocks:
                type: integer
                minimum: 0
                maximum: 9007199254740991
            additionalProperties: false
          - type: boolean
          - type: "null"
      require:
        description: "Holds obligations: files that change together, a check before a
          command, and the form of a commit message."
        anyOf:
          - type: object
            properties:
              together:
                type: array
                items:
                  type: object
                  properties:
                    id:
                      type: string
                      pattern: ^[\w.-]+$
                    verdict:
                      default: block
                      type: string
                      enum:
                        - block
                        - ask
                        - warn
                    reason:
                      type: string
                    examples:
                      type: object
                      properties:
                        refuses:
                          default: []
                          type:
                            - array
                            - string
                          items:
                            type: string
                            minLength: 1
                        passes:
                          default: []
                          type:
                            - array
                            - string
                          items:
                            type: string
                            minLength: 1
                      additionalProperties: false
                    when:
                      type:
                        - array
                        - string
                      items:
                        type: string
                    also:
                      type:
                        - array
                        - string
                      items:
                        type: string
                    on:
                      default:
                        - stop
                      minItems: 1
                      type:
                        - array
                        - string
                      items:
                        type: string
                        enum:
                          - stop
                          - commit
                          - push
                    added:
                      type: boolean
                  required:
                    - when
                    - also
                  additionalProperties: false
              before:
                type: array
                items:
                  type: object
                  properties:
                    id:
                      type: string
                      pattern: ^[\w.-]+$
                    verdict:
                      default: block
                      type: string
                      enum:
                        - block
                        - ask
                        - warn
                    reason:
                      type: string
                    examples:
                      type: object
                      properties:
                        refuses:
                          default: []
                          type:
                            - array
                            - string
                          items:
                            type: string
                            minLength: 1
                        passes:
                          default: []
                          type:
                            - array
                            - string
                          items:
                            type: string
                            minLength: 1
                      additionalProperties: false
                    command:
                      minItems: 1
                      type:
                        - array
                        - string
                      items:
                        type: string
                        minLength: 1
                    run:
                      type:
                        - array
                        - string
                      items:
                        type: string
                  required:
                    - command
                    - run
                  additionalProperties: false
              commitMessage:
                type: object
                properties:
                  id:
                    type: string
                    pattern: ^[\w.-]+$
                  verdict:
                    default: block
                    type: string
                    enum:
                      - block
                      - ask
                      - warn
                  reason:
                    type: string
                  examples:
                    type: object
                    properties:
                      refuses:
                        default: []
                        type:
                          - array
                          - string
                        items:
                          type: string
                          minLength: 1
                      passes:
                        default: []
                        type:
                          - array
                          - string
                        items:
                          type: string
                          minLength: 1
                    additionalProperties: false
                  pattern:
                    type:
                      - array
                      - string
                    items:
                      type: string
                required:
                  - pattern
                additionalProperties: false
              level:
                default: block
                type: string
                enum:
                  - block
                  - warn
              for:
                minItems: 1
                type:
                  - array
                  - string
                items:
                  type: string
                  minLength: 1
              timeoutSeconds:
                type: number
                exclusiveMinimum: 0
                maximum: 86400
              maxBlocks:
                type: integer
                minimum: 0
                maximum: 9007199254740991
            additionalProperties: false
          - type: boolean
          - type: "null"
      schema:
        description: Refuses skills, agents, rules, settings and plugins that the client
          would drop or misread.
        anyOf:
          - type: object
            properties:
              requireClass:
                default: false
                type: boolean
              classes:
                default: {}
                type: object
                propertyNames:
                  type: string
                additionalProperties:
                  type: object
                  properties:
                    sections:
                      default: []
                      type:
                        - array
                        - string
                      items:
                        type: string
                        minLength: 1
                    models:
                      minItems: 1
                      type:
                        - array
                        - string
                      items:
                        type: string
                        minLength: 1
                    maxChars:
                      type: integer
                      exclusiveMinimum: 0
                      maximum: 9007199254740991
                  additionalProperties: false
              roots:
                default: []
                type:
                  - array
                  - string
                items:
                  type: string
                  minLength: 1
              blockedPlugins:
                default: []
                type:
                  - array
                  - string
                items:
                  type: string
                  minLength: 1
              aheadOfCode:
                default: []
                type:
                  - array
                  - string
                items:
                  type: string
              ignore:
                default: []
                type:
                  - array
                  - string
                items:
                  type: string
              level:
                default: block
                type: string
                enum:
                  - block
                  - warn
              for:
                minItems: 1
                type:
                  - array
                  - string
                items:
                  type: string
                  minLength: 1
              timeoutSeconds:
                type: number
                exclusiveMinimum: 0
                maximum: 86400
              maxBlocks:
                type: integer
                minimum: 0
                maximum: 9007199254740991
            additionalProperties: false
          - type: boolean
          - type: "null"
      spec:
        description: "Holds a spec's life: the user approves it, no code is written for
          a draft, and implemented means tested."
        anyOf:
          - type: object
            properties:
              files:
                default:
                  - docs/use-cases/UC-*/UC-*-spec.md
                type:
                  - array
                  - string
                items:
                  type: string
              id:
                default: UC-\d+
                type: string
                minLength: 1
              requirement:
                default: "[RF]\\d+"
                type: string
                minLength: 1
              sections:
                default:
                  - Goal
                  - Flow
                  - Rules
                  - Failures
                  - Checklist
                type:
                  - array
                  - string
                items:
                  type: string
                  minLength: 1
              questions:
                default: Open questions
                type: string
                minLength: 1
              builders:
                type:
                  - array
                  - string
                items:
                  type: string
                  minLength: 1
              level:
                default: block
                type: string
                enum:
                  - block
                  - warn
              for:
                minItems: 1
                type:
                  - array
                  - string
                items:
                  type: string
                  minLength: 1
              timeoutSeconds:
                type: number
                exclusiveMinimum: 0
                maximum: 86400
              maxBlocks:
                type: integer
                minimum: 0
                maximum: 9007199254740991
            additionalProperties: false
          - type: boolean
          - type: "null"
      tests:
        description: Lets no turn end red, and no commit be made red.
        anyOf:
          - type: object
            properties:
              commands:
                type: array
                items:
                  type: object
                  properties:
                    files:
                      default:
                        - "**"
                      type:
                        - array
                        - string
                      items:
                        type: string
                    run:
                      type:
                        - array
                        - string
                      items:
                        type: string
                    cwd:
                      type: string
                      minLength: 1
                    on:
                      default:
                        - stop
                        - commit
                      type:
                        - array
                        - string
                      items:
                        type: string
                        enum:
                          - edit
                          - stop
                          - commit
                  required:
                    - run
                  additionalProperties: false
              level:
                default: block
                type: string
                enum:
                  - block
                  - warn
              for:
                minItems: 1
                type:
                  - array
                  - string
                items:
                  type: string
                  minLength: 1
              timeoutSeconds:
                type: number
                exclusiveMinimum: 0
                maximum: 86400
              maxBlocks:
                type: integer
                minimum: 0
                maximum: 9007199254740991
            additionalProperties: false
          - type: boolean
          - type: "null"
      wiki:
        description: Keeps a wiki's sources unchanged and its log append-only, and holds
          a stop on a dead link or an invented quote.
        anyOf:
          - type: object
            properties:
              raw:
                default: raw
                type: string
              pages:
                default: wiki
                type: string
              rules:
                default: RULES.md
                type: string
              complete:
                type:
                  - array
                  - string
                items:
                  type: string
                  minLength: 1
              level:
                default: block
                type: string
                enum:
                  - block
                  - warn
              for:
                minItems: 1
                type:
                  - array
                  - string
                items:
                  type: string
                  minLength: 1
              timeoutSeconds:
                type: number
                exclusiveMinimum: 0
                maximum: 86400
              maxBlocks:
                type: integer
                minimum: 0
                maximum: 9007199254740991
            additionalProperties: false
          - type: boolean
          - type: "null"
    additionalProperties:
      anyOf:
        - type: object
          properties:
            level:
              default: block
              type: string
              enum:
                - block
                - warn
            for:
              minItems: 1
              type:
                - array
                - string
              items:
                type: string
                minLength: 1
            timeoutSeconds:
              type: number
              exclusiveMinimum: 0
              maximum: 86400
            maxBlocks:
              type: integer
              minimum: 0
              maximum: 9007199254740991
        - type: boolean
        - type: "null"
additionalProperties: false
